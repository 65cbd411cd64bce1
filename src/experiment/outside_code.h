/* outside_code.h: code that a stored process may have run although its fingerprint lacks it. Nothing of it was kept,
 * so whatever measures the process again in place uses it as it is now. */
#ifndef BENCHDB_EXPERIMENT_OUTSIDE_CODE_H
#define BENCHDB_EXPERIMENT_OUTSIDE_CODE_H

#include "model/run.h"

struct code_file {
    char *path; /* absolute */
    bool has_changed, is_in_tree;
};

/* The code in the work tree around a folder (or else in the folder) and on PATH. Give `folder` and `since`; it is
 * looked for when first needed. Release with surroundings_free. */
struct surroundings {
    const char *folder;
    double since;   /* Unix seconds */
    bool is_glance; /* a large tree is searched only in part */
    char *root;
    ARRAY(struct code_file) files;
};

void surroundings_free(struct surroundings *surroundings);

struct outside_code {
    const struct code_file **items;
    size_t count, capacity;
};

/* Appends what the process's command, fixtures, scripts or own programs name and, if it may load more, each library or
 * script in the tree that has changed. Its own files are left out, and copies of them as either side had them. */
void find_outside_code(struct surroundings *surroundings, const struct benchmark *process,
                       const struct benchmark *rival, struct outside_code *found);
/* Fails as bad input if any of that has changed. */
bool check_outside_code(struct surroundings *surroundings, const struct benchmark *process,
                        const struct benchmark *rival, struct error *err);

/* Whether a file name stands in the text, other than as a folder or as part of a longer name. */
bool mentions(const char *text, const char *name);
/* The first script among the process's files that mentions the name, or NULL. */
const char *script_that_mentions(const char *folder, const struct benchmark *process, const char *name);

#endif
