/* repeats.h: what the counts of `perf stat -r` are. They should be means, but between Linux 5.10 and 6.5 perf printed
 * the last run's, and from 6.2 mostly the total of all runs. It still divided them by the mean clock for its rates, and
 * took its noise from the totals as they grew, which gives that away. */
#ifndef BENCHDB_FORMATS_PERF_REPEATS_H
#define BENCHDB_FORMATS_PERF_REPEATS_H

#include "formats/perf/counts.h"

/* Judges the waiting rows from first up to end. */
struct perf_repeats perf_judge_repeats(const struct perf_counts *counts, size_t first, size_t end,
                                       const struct perf_output *output);

#endif
