/* importing.h: stores result files, with what the user says about their runs in place of what they say. */
#ifndef BENCHDB_EXPERIMENT_IMPORTING_H
#define BENCHDB_EXPERIMENT_IMPORTING_H

#include "formats/import.h"
#include "git/git.h"
#include "measure/host/host.h"
#include "output/imported.h"
#include "store/store.h"

/* Fill in the first part; release with importing_free. */
struct importing {
    struct import_options options;
    const char *label, *commit, *branch, *machine;
    double time; /* NaN leaves it to the file */
    struct strings tags;
    bool one_run, here;

    struct git_facts git; /* from the commit, else from here */
    char *holding_branch; /* of the commit, so that a topic's runs stay out of the main series */
    char *machine_name;
    struct host host;
    double started;
    bool is_batch;           /* several files, each a run */
    struct name_set undated; /* the uuids of its runs that have no time of their own */
    struct imported_runs runs;
};

/* Asks git and the host. */
bool find_origin(struct importing *importing, struct error *err);
/* Stores all of the files or none. "-" is stdin. */
bool import_all(struct importing *importing, struct store *store, const struct strings *paths, struct error *err);
void importing_free(struct importing *importing);

#endif
