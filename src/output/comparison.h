/* comparison.h: judged comparisons, as one document for all the candidates of a base. */
#ifndef BENCHDB_OUTPUT_COMPARISON_H
#define BENCHDB_OUTPUT_COMPARISON_H

#include "model/comparison.h"
#include "output/style.h"

/* Text or Markdown. A suite's other metrics are shown only where they changed, unless `every_metric` is set. */
void print_comparisons_for_people(FILE *out, enum format format, const struct comparisons *comparisons,
                                  bool every_metric);
/* JSON or CSV. */
void print_comparisons_for_programs(FILE *out, enum format format, const struct comparisons *comparisons);

#endif
