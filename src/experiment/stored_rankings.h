/* stored_rankings.h: ranks again the sides of stored comparisons that were judged together. */
#ifndef BENCHDB_EXPERIMENT_STORED_RANKINGS_H
#define BENCHDB_EXPERIMENT_STORED_RANKINGS_H

#include "model/ranking.h"
#include "store/store.h"

/* The comparisons are newest first, have been recalled, and must outlive the rankings. Release with rankings_free. */
bool rank_stored_sides(struct store *store, const struct comparisons *comparisons, struct rankings *rankings,
                       struct error *err);

#endif
