/* ranking.h: putting several sides in order. */
#ifndef BENCHDB_EXPERIMENT_RANKING_H
#define BENCHDB_EXPERIMENT_RANKING_H

#include "model/ranking.h"
#include "store/store.h"

/* From the comparisons of one base with two or more candidates, which must outlive it. It stays empty unless every
 * side has a positive value and a verdict for each benchmark. Release with rankings_free. */
bool rank_sides(struct store *store, const struct comparisons *comparisons, struct rankings *rankings,
                struct error *err);
void rankings_free(struct rankings *rankings);

#endif
