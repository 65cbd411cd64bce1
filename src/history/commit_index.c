#include "history/commit_index.h"

void commit_index_add(struct commit_index *index, const struct change_point *point, void *owner)
{
    *PUSH(index->points) = (struct indexed_point){history_commit_number(index->annotated, point->run), owner};
}

static int by_commit(const void *left, const void *right)
{
    const struct indexed_point *a = left, *b = right;
    return COMPARE(a->commit, b->commit);
}

void commit_index_sort(struct commit_index *index)
{
    if (index->points.count)
        qsort(index->points.items, index->points.count, sizeof *index->points.items, by_commit);
}

static size_t first_after(const struct commit_index *index, const struct run *run)
{
    size_t commit = history_commit_number(index->annotated, run), low = 0, high = index->points.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->points.items[middle].commit > commit)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

struct indexed_points commit_index_within(const struct commit_index *index, const struct change_point *point)
{
    struct run_span span = change_point_span(point);
    size_t first = first_after(index, span.before), end = first_after(index, span.last);
    return first < end ? (struct indexed_points){index->points.items + first, end - first} : (struct indexed_points){0};
}
