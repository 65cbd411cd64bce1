/* ranking.h: three or more sides in one table. */
#ifndef BENCHDB_OUTPUT_RANKING_H
#define BENCHDB_OUTPUT_RANKING_H

#include "model/ranking.h"
#include "output/json.h"

/* Text or Markdown, with the comparisons' caveats. */
void print_rankings(FILE *out, enum format format, const struct rankings *rankings,
                    const struct comparisons *comparisons);
/* The elements of a JSON array. */
void write_rankings(struct json *json, const struct rankings *rankings);

#endif
