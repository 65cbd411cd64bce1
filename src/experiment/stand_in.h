/* stand_in.h: a kept executable in surroundings like those that it had. Under a root, each folder on the way to its old
 * place is made again, with links to all else that the true folder holds. So it keeps its name, and $ORIGIN, argv[0]
 * and /proc/self/exe lead to its libraries and data, while the user's files are not touched. */
#ifndef BENCHDB_EXPERIMENT_STAND_IN_H
#define BENCHDB_EXPERIMENT_STAND_IN_H

#include "experiment/receipt.h"

/* Returns the path to execute, which the caller frees; NULL on failure. */
char *make_stand_in(const char *root, const char *kept, struct whereabouts was, struct error *err);
/* Makes a recipe that owns its texts start the stand-in in place of this file of its fingerprint. In a script only a
 * bare word is replaced. */
void use_stand_in(struct recipe *recipe, const struct fingerprint *files, size_t file, const char *stand_in);
/* Whether that would leave no use of the file in the command. */
bool can_stand_in(const struct benchmark *process, size_t file);

#endif
