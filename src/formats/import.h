/* import.h: reads result files into runs. */
#ifndef BENCHDB_FORMATS_IMPORT_H
#define BENCHDB_FORMATS_IMPORT_H

#include "base/names.h"
#include "formats/date.h"
#include "formats/input.h"
#include "model/sink.h"

struct import_options {
    const char *format;       /* NULL to recognise it */
    const char *name;         /* replaces the name of the only benchmark; NULL keeps it */
    enum direction direction; /* of the metrics whose format and unit do not tell; DIRECTION_NONE by default */
    char decimal_mark;        /* of a table; 0 to find out */
    enum date_order date_order;
    struct strings extractions; /* METRIC[:UNIT]=REGEX; with any, no format is looked for */
};

struct import;

/* Everything read goes into one run of the sink, unless a table or a history names its own. The options must outlive
 * the import. Release with import_free. */
struct import *import_begin(struct sink *sink, const struct import_options *options);
/* Reads a file, a tool's folder or, for NULL, stdin. A message about bad input starts with the line. */
bool import_path(struct import *import, const char *path, struct error *err);
bool import_input(struct import *import, struct input *input, struct error *err);
/* Whether some benchmarks turned out to need other names. The caller then drops the sink, and reads the same files
 * again after import_restart. */
bool import_must_restart(const struct import *import);
void import_restart(struct import *import, struct sink *sink);
/* Derives the runs' uuids from all that was read and from `settings`. They rise in the order of the runs. A run of a
 * history has one from its own content. */
void import_set_uuids(struct import *import, const char *settings);
/* Whether it has read several runs that bring their own commits and times. */
bool import_is_history(const struct import *import);
/* Which of the stored results the files are likely to hold again. */
enum repeats import_repeats(const struct import *import);
/* What the user should know about the files, such as a column that was not used. Owned by the import. */
const struct strings *import_notes(const struct import *import);
/* Accepts NULL. */
void import_free(struct import *import);

/* Fails with the nearest valid names unless this is a format's. */
bool import_check_format(const char *name, struct error *err);

#endif
