/* comparison.h: judged comparisons, as one document for all the candidates of a base. */
#ifndef BENCHDB_OUTPUT_COMPARISON_H
#define BENCHDB_OUTPUT_COMPARISON_H

#include "model/ranking.h"
#include "output/style.h"

/* Text or Markdown. The metrics that do not decide get rows only with `every_metric`. */
void print_comparisons_for_people(FILE *out, enum format format, const struct comparisons *comparisons,
                                  bool every_metric);
/* JSON or CSV. */
void print_comparisons_for_programs(FILE *out, enum format format, const struct comparisons *comparisons,
                                    const struct rankings *rankings);

#endif
