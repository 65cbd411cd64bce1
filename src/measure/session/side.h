/* side.h: what a session measures, and where. */
#ifndef BENCHDB_MEASURE_SESSION_SIDE_H
#define BENCHDB_MEASURE_SESSION_SIDE_H

#include "git/git.h"
#include "model/recipe.h"

/* It must outlive the session, with all that it points to. Only the recipes are required. */
struct side {
    /* Each has its words, or a command that is split as a shell would or handed to one. The sides' lists correspond,
     * and have the same parameters. The first recipe of all says what is counted. */
    const struct recipe *recipes;
    size_t recipe_count;
    const char *label;
    const char *folder;          /* where the commands and their fixtures run */
    const char *variable;        /* one more NAME=value for them, not recorded */
    const struct git_facts *git; /* else those of the current folder */
    /* In a rerun, the stored process that each recipe repeats. */
    const struct benchmark *const *originals;
};

struct session_settings {
    const char *machine;
    struct strings tags; /* key=value */
    bool show_output;
    bool profile;
    bool together; /* the sides of a round run at the same moment, on one CPU */
};

#endif
