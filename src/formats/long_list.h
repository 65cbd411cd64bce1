/* long_list.h: a JSON array of objects that stays text, since json-c's tree of it takes ten times the memory. */
#ifndef BENCHDB_FORMATS_LONG_LIST_H
#define BENCHDB_FORMATS_LONG_LIST_H

#include <json.h>
#include <stdbool.h>

#include "base/buffer.h"

#define JSON_SPACE " \t\r\n"

/* Takes the text of an array. NULL unless it holds well-formed objects and nothing else. To json-c the result is an
 * empty array; release it with json_object_put. */
struct json_object *long_list_from(struct buffer *text, int depth_limit);
bool is_long_list(struct json_object *array);
size_t long_list_count(struct json_object *array);
/* Valid until four other elements have been asked for, unless it is kept with json_object_get. */
struct json_object *long_list_element(struct json_object *array, size_t index);

#endif
