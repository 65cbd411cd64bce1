#include "experiment/judging.h"

#include "experiment/advice.h"
#include "model/implied.h"
#include <sys/param.h>

#include "experiment/ranking.h"
#include "output/comparison.h"
#include "output/notice.h"
#include "output/profile.h"
#include "output/ranking.h"
#include "stats/drift.h"
#include "store/comparisons.h"
#include "store/run_reader.h"
#include "verdict/comparison.h"
#include "verdict/functions.h"

static bool read_side(struct store *store, const struct chosen_runs *chosen, struct comparison *comparison,
                      enum role side, struct error *err)
{
    comparison->sides[side].benchmark = chosen->benchmark;
    for (size_t i = 0; i < chosen->ids.count; i++) {
        long long id = chosen->ids.items[i];
        struct run *run = store_read_run(store, id, RUN_OBSERVATIONS, chosen->benchmark, err);
        if (!run)
            return false;
        *PUSH(comparison->sides[side].runs) = *PUSH(comparison->owned_runs) = run;
        if (run->state == RUN_FAILED)
            return error_input(err, "run %lld failed, so it gives no verdict; `benchdb show %lld` says why", id, id);
        if (run->state == RUN_RUNNING)
            return error_input(err, "run %lld is still running", id);
    }
    return true;
}

bool match_with_histories(struct store *store, struct comparison *comparison, struct error *err)
{
    return comparison_match(comparison, err) &&
           (!comparison_wants_history(comparison) || store_read_histories(store, comparison, DRIFT_MAX_RUNS, err));
}

bool judge_stored_runs(struct store *store, const struct chosen_runs sides[SIDE_COUNT],
                       const struct comparison_settings *settings, struct comparisons *comparisons, struct error *err)
{
    struct comparison *comparison = PUSH(*comparisons);
    *comparison = (struct comparison){.settings = *settings, .letter = (char)('A' + comparisons->count)};
    if (!store_begin_reading(store, err))
        return false;
    bool ok = store_expect(store, SCATTERED_LOOKUPS, err) && read_side(store, &sides[BASE], comparison, BASE, err) &&
              read_side(store, &sides[CANDIDATE], comparison, CANDIDATE, err);
    add_implied_series(comparison->owned_runs.items, comparison->owned_runs.count, settings->metric);
    ok = ok && match_with_histories(store, comparison, err);
    if (!store_end(store, ok, err))
        return false;
    comparison->rules.candidates = MAX(comparison->rules.candidates, settings->candidates);
    if (!comparison->rules.pairing)
        comparison->settling_command = line_to_measure_again(store, comparison, "");
    comparison_judge(comparison);
    find_function_changes(comparison);
    return true;
}

bool store_verdicts(struct store *store, const struct comparisons *comparisons, struct error *err)
{
    for (size_t i = 0; i < comparisons->count && store_is_writable(store); i++)
        if (comparisons->items[i].results.count && !store_save_comparison(store, &comparisons->items[i], err))
            return error_prefix(err, "storing the verdict");
    return true;
}

static bool announce_verdicts(const struct comparisons *comparisons, const struct rankings *rankings,
                              enum format format, bool every_metric)
{
    if (format_is_for_people(format) && (!rankings->count || every_metric))
        print_comparisons_for_people(stdout, format, comparisons, every_metric);
    else if (format_is_for_people(format))
        print_rankings(stdout, format, rankings, comparisons);
    else
        print_comparisons_for_programs(stdout, format, comparisons, rankings);
    for (size_t i = 0; format_is_for_people(format) && rankings->count && !every_metric && i < comparisons->count; i++)
        print_where_it_changed(stdout, format, &comparisons->items[i], false);
    fflush(stdout); /* before the messages, and before any wait for the lock */
    bool trips = false;
    for (const struct comparison *comparison = comparisons->items; comparison < comparisons->items + comparisons->count;
         comparison++) {
        /* A table has no place for them. */
        for (size_t i = 0; format == FORMAT_CSV && i < comparison->caveats.count; i++)
            notice("%s: %s", caveat_names[comparison->caveats.items[i].kind], comparison->caveats.items[i].message);
        if (comparison->gate_reason)
            notice("the gate tripped for %c: %s", comparison->letter, comparison->gate_reason);
        trips = trips || comparison->gate_reason;
    }
    return trips;
}

bool deliver_verdicts(struct store *store, const struct comparisons *comparisons, enum format format, bool every_metric,
                      bool *gate_tripped, struct error *err)
{
    struct rankings rankings = {0};
    bool ok = rank_sides(store, comparisons, &rankings, err);
    *gate_tripped = ok && announce_verdicts(comparisons, &rankings, format, every_metric);
    rankings_free(&rankings);
    return ok && store_verdicts(store, comparisons, err);
}
