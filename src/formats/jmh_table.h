/* jmh_table.h: JMH's CSV, and the table that ends its log, as the results that its JSON would have. */
#ifndef BENCHDB_FORMATS_JMH_TABLE_H
#define BENCHDB_FORMATS_JMH_TABLE_H

#include "formats/document.h"

bool jmh_table_recognises(const char *line, size_t number);
/* Passes on an array for each table. A message about bad input starts with the line. */
bool jmh_table_read(struct import *import, struct input *input,
                    bool (*take)(struct import *import, struct json_object *results, struct error *err),
                    struct error *err);

#endif
