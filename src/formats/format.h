/* format.h: the formats. A new one is a file that defines a result_format, and a row in the table in format.c. */
#ifndef BENCHDB_FORMATS_FORMAT_H
#define BENCHDB_FORMATS_FORMAT_H

#include "formats/reader.h"

struct json_object;

struct result_format {
    const char *name;  /* for --from, and the run's source */
    const char *title; /* for people */
    bool measures_processes;
    bool has_local_names; /* two programs may well call a benchmark the same */
    bool is_harness;      /* a program may print this on its stdout, among other things */

    /* A format of lines. Once one is recognised, `read_lines` gets the whole input. It skips what is not its own, and
     * names the line in its messages. */
    bool (*recognises_line)(const char *line, size_t number);
    bool (*read_lines)(struct import *import, struct input *input, struct error *err);

    /* A format of JSON documents. */
    bool (*recognises_document)(struct json_object *document);
    bool (*read_document)(struct import *import, struct json_object *document, struct error *err);
    const char *telltale; /* text that gives a harness's document away before its end, or NULL */

    /* A format whose results are a folder: gets the paths of all the files under it, and skips those of others. */
    bool (*read_files)(struct import *import, const char *folder, const struct strings *paths, struct error *err);
};

extern const struct result_format format_perf, format_go, format_libtest, format_table, format_google_benchmark,
    format_hyperfine, format_pytest, format_jmh, format_criterion, format_pyperf, format_github_action, format_bencher,
    format_asv;

/* In the order in which they are tried. Ends with NULL. */
extern const struct result_format *const result_formats[];

/* Finds and reads every format that is in the input. Fails if that gives no result. */
bool read_formats(struct import *import, struct input *input, struct error *err);
/* What follows is one output in this format. */
void begin_format(struct import *import, const struct result_format *format);

#endif
