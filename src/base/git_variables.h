/* git_variables.h: the variables that tie git to one repository, which a hook inherits. */
#ifndef BENCHDB_BASE_GIT_VARIABLES_H
#define BENCHDB_BASE_GIT_VARIABLES_H

#include <string.h>

#include "base/memory.h"

/* Those of `git rev-parse --local-env-vars`, and a receiving hook's quarantine. Settings (GIT_CONFIG_PARAMETERS and
 * GIT_CONFIG_COUNT) are not among them: git too passes those on to a submodule, and they may hold safe.directory. */
static inline bool is_repository_variable(const char *assignment)
{
    static const char *const names[] = {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES=",
        "GIT_COMMON_DIR=",
        "GIT_CONFIG=",
        "GIT_DIR=",
        "GIT_GRAFT_FILE=",
        "GIT_IMPLICIT_WORK_TREE=",
        "GIT_INDEX_FILE=",
        "GIT_INTERNAL_SUPER_PREFIX=",
        "GIT_NO_REPLACE_OBJECTS=",
        "GIT_OBJECT_DIRECTORY=",
        "GIT_PREFIX=",
        "GIT_QUARANTINE_PATH=",
        "GIT_REPLACE_REF_BASE=",
        "GIT_SHALLOW_FILE=",
        "GIT_WORK_TREE=",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncmp(assignment, names[i], strlen(names[i])) == 0)
            return true;
    }
    return false;
}

#endif
