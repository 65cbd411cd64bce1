/* change_point.h: how a change point is shown. */
#ifndef BENCHDB_OUTPUT_CHANGE_POINT_H
#define BENCHDB_OUTPUT_CHANGE_POINT_H

#include "history/annotated.h"
#include "output/table.h"

enum style change_point_style(const struct change_point *point);
/* The commits that may have caused it, as git spells a range; empty if they are not known. */
struct number_text change_point_commits(const struct change_point *point);

/* Its verdict and what has become of it, such as "worse, later undone". The caller frees it. */
char *change_point_words(const struct annotated_history *annotated, const struct change_point *point);

/* A hash is abbreviated, and uncommitted changes are marked by "+". Empty without a commit. */
struct number_text short_commit(const struct run *run);

#endif
