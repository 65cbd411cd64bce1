/* document.h: JSON documents, and their members. */
#ifndef BENCHDB_FORMATS_DOCUMENT_H
#define BENCHDB_FORMATS_DOCUMENT_H

#include <json.h>

#include "formats/reader.h"

enum document_outcome {
    DOCUMENT_READ,
    DOCUMENT_MALFORMED,
    DOCUMENT_CUT_OFF,
    DOCUMENT_REFUSED, /* over a limit, or the input failed */
};

/* Whether the text begins like an object, or an array of objects or arrays. */
bool document_starts(const char *text);
/* Reads the object or array that comes next. The caller releases *document with json_object_put. Fills err unless it
 * was read. */
enum document_outcome document_read(struct input *input, struct json_object **document, struct error *err);
/* The same, but an object with thousands of members comes as several objects. *goes_on starts as false, and says
 * whether to call again for the next. */
enum document_outcome document_read_part(struct input *input, bool *goes_on, struct json_object **part,
                                         struct error *err);

/* Each of these accepts NULL and any type, and gives NULL, 0 or NaN for what is not there. */
struct json_object *member(struct json_object *object, const char *key);
bool is_object(struct json_object *value);
bool is_array(struct json_object *value);
size_t element_count(struct json_object *array);
/* In a large document it lasts only until four other elements of the array have been asked for. */
struct json_object *element(struct json_object *array, size_t index);
const char *member_text(struct json_object *object, const char *key);
/* A number in a string counts. */
double as_number(struct json_object *value);
double member_number(struct json_object *object, const char *key);
/* A whole number from 0 up. */
int64_t as_count(struct json_object *value);
int64_t member_count(struct json_object *object, const char *key);
/* Milliseconds since 1970, as Unix seconds. */
double as_javascript_time(struct json_object *value);
bool member_is_true(struct json_object *object, const char *key);
/* Whether it is a number, or NaN or infinity in one of their spellings. */
bool is_numeric(struct json_object *value);

static inline struct lh_entry *first_entry(struct json_object *object)
{
    return is_object(object) ? lh_table_head(json_object_get_object(object)) : NULL;
}

/* Visits the members of an object, and nothing in anything else. */
#define FOR_EACH_MEMBER(entry, object) \
    for (struct lh_entry * (entry) = first_entry(object); (entry); (entry) = lh_entry_next(entry))

static inline const char *entry_key(const struct lh_entry *entry)
{
    return lh_entry_k(entry);
}

static inline struct json_object *entry_value(const struct lh_entry *entry)
{
    return lh_entry_v(entry);
}

void set_member_text(struct json_object *object, const char *key, const char *text);
void set_member_number(struct json_object *object, const char *key, double value);

/* Calls `read` for each element, until one fails. */
bool read_elements(struct import *import, struct json_object *array,
                   bool (*read)(struct import *, struct json_object *, struct error *), struct error *err);
/* The distinct benchmark that this member names; NULL, as bad input, if it is missing. */
struct benchmark *benchmark_named_by(struct import *import, struct json_object *object, const char *key,
                                     struct error *err);
/* Any value, bare or as {"value": ...}. Never NULL. */
const char *parameter_text(struct json_object *value);
/* Appends " key=value" for each member, in the order of the keys. */
void spell_parameters(struct buffer *name, struct json_object *parameters);
void set_parameters(struct benchmark *benchmark, struct json_object *parameters);
/* Both fail, naming the benchmark, where there is no number. */
bool import_json_sample(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                        struct json_object *value, uint32_t execution, struct error *err);
bool import_json_summary(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                         struct json_object *mean, struct statistics rest, struct error *err);
/* Every element of the array. */
bool import_json_samples(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                         struct json_object *values, uint32_t execution, struct error *err);
/* The members stddev, min, median and max, and the count under this key. */
struct statistics summary_from_members(struct json_object *object, const char *count_key);
/* Makes facts of those of these members that are there. The list holds a member's key, its fact's key, ..., NULL. */
void import_json_facts(struct import *import, struct json_object *object, const char *const *keys);

#endif
