/* suite_rounds.h: shares the time of a comparison among a suite's benchmarks, by what each still needs. */
#ifndef BENCHDB_EXPERIMENT_SUITE_ROUNDS_H
#define BENCHDB_EXPERIMENT_SUITE_ROUNDS_H

#include "measure/session/session.h"
#include "verdict/stopping.h"

/* How one process, with any cases in it, is getting on. */
struct share {
    int64_t rounds;
    double seconds;
    enum need need;
    bool has_changed;
    int64_t more; /* rounds to do next */
};

/* Raises the need of each process to that of its results in a comparison of the session's runs. */
void note_needs(struct share *shares, const struct session *session, const struct comparison *comparison,
                bool is_clear);
/* The seconds for which a suite may go on. `max_time` is NaN unless the user gave it. */
double suite_time(const struct share *shares, size_t count, size_t side_count, double max_time);
/* Sets each `more`, and says whether there are any. `seconds` is what suite_time gave. */
bool share_rounds(struct share *shares, size_t count, double seconds, double max_time, int64_t most_rounds);

#endif
