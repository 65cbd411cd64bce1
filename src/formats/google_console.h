/* google_console.h: Google Benchmark's console table and CSV, as the rows that its JSON would have. */
#ifndef BENCHDB_FORMATS_GOOGLE_CONSOLE_H
#define BENCHDB_FORMATS_GOOGLE_CONSOLE_H

#include "formats/document.h"

bool google_console_recognises(const char *line, size_t number);
/* What follows is the output of this program, which may be NULL. */
void google_begin_output(struct import *import, const char *executable);

typedef bool google_row_taker(void *context, struct json_object *rows, struct error *err);

/* Passes the rows on in arrays, which never divide one benchmark's statistics. A message about bad input starts with
 * the line. */
bool google_console_read(struct import *import, struct input *input, google_row_taker *take, void *context,
                         struct error *err);

#endif
