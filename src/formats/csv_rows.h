/* csv_rows.h: a tool's CSV export, as the objects that its JSON would have, so that one reader serves both. */
#ifndef BENCHDB_FORMATS_CSV_ROWS_H
#define BENCHDB_FORMATS_CSV_ROWS_H

#include "formats/document.h"

/* If the line has all these titles, which end with NULL, in any order and letter case: the separator between them. Else
 * 0. The first title is that of the rows' names. */
char csv_header_separator(const char *line, const char *const *titles);

/* Gets a row as an object of texts under their titles, without the empty ones. It may keep or change the row. If the
 * header's letter case was changed, the export's own titles are as it spells them, and the others in lower case. */
typedef bool csv_row_reader(void *context, struct json_object *row, struct error *err);

struct csv_export {
    const char *const *titles;
    csv_row_reader *read;
    void (*other)(void *context, const char *line);
    void *context;
    size_t least_fields; /* if some rows lack the last fields; else 0 */
};

/* Reads the rows under each header with these titles. Lines with no more than half of the fields are someone's log, and
 * `other`, if not NULL, gets them. A spreadsheet's total is left out. A message about bad input starts with the line.
 */
bool csv_read_export(struct import *import, const struct csv_export *export, struct input *input, struct error *err);
/* Makes the member a number, if it is there. Its decimal mark may be a comma. */
bool csv_make_number(struct json_object *row, const char *key, struct error *err);
/* A new object of the members whose keys have this prefix in any case, without it. */
struct json_object *members_after_prefix(struct json_object *row, const char *prefix);

#endif
