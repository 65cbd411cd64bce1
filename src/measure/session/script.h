/* script.h: the programs that a workload starts, as far as its words show them. Only the shell knows what a script
 * means; this reads pipelines and lists, and says where it is unsure. */
#ifndef BENCHDB_MEASURE_SESSION_SCRIPT_H
#define BENCHDB_MEASURE_SESSION_SCRIPT_H

#include "measure/session/workload.h"

struct script_command {
    struct strings words;       /* with known variables filled in; the first is the program */
    struct strings assignments; /* NAME=value, before the words */
    char *input;                /* after <, or NULL */
    char *folder;               /* where an earlier cd went, or NULL */
    bool is_certain;            /* it is reached, is no builtin, and means the program that its word names now */
    bool feeds_pipe;
};

struct script {
    struct script_command *items;
    size_t count, capacity;
};

/* The workload's own words unless it has --shell, and then those of the script that it gives to a shell's -c. Each has
 * a word. Release with script_free. */
struct script workload_script(const struct workload *workload);
void script_free(struct script *script);
/* Where the command's program is, seen from the workload's folder; empty if there is none. The caller frees it. */
char *script_program(const struct workload *workload, const struct script_command *command);
/* The last value that NAME=value words give the name, or NULL. */
const char *find_assignment(const struct strings *assignments, const char *name);
/* The value that the workload gets, or NULL. */
const char *workload_variable(const struct workload *workload, const char *name);
/* Whether the path ends in the name of a POSIX shell. */
bool is_shell(const char *path);
bool is_builtin(const char *word);

#endif
