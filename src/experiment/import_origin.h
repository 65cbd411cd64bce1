/* import_settings.h: the options of `import`, and what they say about a run in place of its file. */
#ifndef BENCHDB_CLI_IMPORT_SETTINGS_H
#define BENCHDB_CLI_IMPORT_SETTINGS_H

#include "cli/command.h"
#include "formats/import.h"
#include "git/git.h"
#include "measure/host/host.h"

struct import_settings {
    /* As typed. */
    const char *format, *label, *name, *commit, *branch, *machine, *time;
    struct strings tags;
    bool one_run, here;
    int direction, decimal_mark, date_order; /* indexes of the choices; -1 if not given */

    /* What follows from those. */
    struct import_options options;
    double seconds;       /* from --time */
    struct git_facts git; /* from --commit, else from --here */
    char *machine_name;   /* from --machine, else from --here */
    struct host host;
};

/* Release with import_settings_free, after a failure too. */
bool import_settings_parse(struct import_settings *settings, struct invocation *call, struct error *err);
void import_settings_free(struct import_settings *settings);
void import_settings_apply(const struct import_settings *settings, struct run *run, bool is_only_run);
/* All that makes the same content another run. The caller frees it. */
char *import_settings_describe(const struct import_settings *settings);

#endif
