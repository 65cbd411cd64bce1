/* commit_index.h: finds the change points at which another may lie, without asking each. */
#ifndef BENCHDB_HISTORY_COMMIT_INDEX_H
#define BENCHDB_HISTORY_COMMIT_INDEX_H

#include "history/annotated.h"

struct indexed_point {
    size_t commit;
    void *owner;
};

/* Start from {annotated}, add, sort, and then ask. The caller frees the items. */
struct commit_index {
    const struct annotated_history *annotated;
    ARRAY(struct indexed_point) points;
};

struct indexed_points {
    const struct indexed_point *items;
    size_t count;
};

void commit_index_add(struct commit_index *index, const struct change_point *point, void *owner);
void commit_index_sort(struct commit_index *index);
/* Those whose commit's number is within the point's span, on any branch. */
struct indexed_points commit_index_within(const struct commit_index *index, const struct change_point *point);

#endif
