/* json.h: writes JSON as it goes. Start from {.out = stream}; the outermost value's end flushes and releases it.
 * Inside an object every value has a key; elsewhere the key is NULL. */
#ifndef BENCHDB_OUTPUT_JSON_H
#define BENCHDB_OUTPUT_JSON_H

#include "base/buffer.h"
#include "output/table.h"

struct json {
    FILE *out;
    int indented_depth; /* containers nested up to this deep get a line for each member; 0 is compact */
    int depth;
    bool has_member;
    struct buffer pending;
};

void json_begin_object(struct json *json, const char *key);
void json_end_object(struct json *json);
void json_begin_array(struct json *json, const char *key);
void json_end_array(struct json *json);
/* NULL is null. */
void json_text(struct json *json, const char *key, const char *text);
/* NaN and infinity are null; anything else reads back exactly. */
void json_number(struct json *json, const char *key, double value);
void json_integer(struct json *json, const char *key, int64_t value);
void json_boolean(struct json *json, const char *key, bool value);
void json_cell(struct json *json, const char *key, const struct cell *cell);
/* A member for each column that is meant for programs, in the object that is open. */
void json_row(struct json *json, const struct column *columns, const struct cell *cells, size_t count);

#endif
