/* caveat.h: a reason to doubt a run or a comparison. docs/caveats.md and docs/comparing.md explain each kind. */
#ifndef BENCHDB_MODEL_CAVEAT_H
#define BENCHDB_MODEL_CAVEAT_H

#include <stdarg.h>

#include "base/memory.h"

/* When a run's caveat is repeated in a comparison. */
enum {
    BEARS_ALWAYS = 0,
    BEARS_NEVER = 1,
    BEARS_IF_DECIDING = 2, /* it is about the metric that decides */
    BEARS_IF_UNPAIRED = 4, /* pairing takes care of a noisy machine */
    BEARS_ON_GATE = 8,     /* the wrong thing was measured: there is no verdict, and a gate trips */
};

/* A run's kinds, in the order in which they are printed, and then a comparison's own. */
#define CAVEAT_KINDS(KIND)                                                    \
    KIND(WORKLOAD_FAILED, "workload_failed", BEARS_ALWAYS)                    \
    KIND(TOOL_FAILED, "tool_failed", BEARS_ALWAYS)                            \
    KIND(TOOL_UNAVAILABLE, "tool_unavailable", BEARS_NEVER)                   \
    KIND(PERMISSION_DENIED, "permission_denied", BEARS_IF_DECIDING)           \
    KIND(EXCLUDED_KERNEL_EVENTS, "excluded_kernel_events", BEARS_IF_DECIDING) \
    KIND(SYSTEM_WIDE_SCOPE, "system_wide_scope", BEARS_ALWAYS)                \
    KIND(SIMULATED, "simulated", BEARS_ALWAYS)                                \
    KIND(PROCESSES_MISCOUNTED, "processes_miscounted", BEARS_ALWAYS)          \
    KIND(MEMORY_UNCERTAIN, "memory_uncertain", BEARS_ALWAYS)                  \
    KIND(UNFIT_TOGETHER, "unfit_together", BEARS_ON_GATE)                     \
    KIND(BAD_MESSAGE, "bad_message", BEARS_ALWAYS)                            \
    KIND(BUSY_HOST, "busy_host", BEARS_IF_UNPAIRED)                           \
    KIND(FIXED_PLACEMENT, "fixed_placement", BEARS_ALWAYS)                    \
    KIND(COMMIT_UNKNOWN, "commit_unknown", BEARS_ALWAYS)                      \
    KIND(HARNESS_OUTPUT_DISCARDED, "harness_output_discarded", BEARS_ON_GATE) \
    KIND(UNEQUAL_EXITS, "unequal_exits", BEARS_ON_GATE)                       \
    KIND(LEFT_RUNNING, "left_running", BEARS_ON_GATE)                         \
    KIND(MULTIPLEXED, "multiplexed", BEARS_ALWAYS)                            \
    KIND(NO_SYMBOLS, "no_symbols", BEARS_ALWAYS)                              \
    KIND(LOST_SAMPLES, "lost_samples", BEARS_ALWAYS)                          \
    KIND(PROFILE_OF_HARNESS, "profile_of_harness", BEARS_ALWAYS)              \
    KIND(NOT_COUNTED, "not_counted", BEARS_IF_DECIDING)                       \
    KIND(NOT_SUPPORTED, "not_supported", BEARS_IF_DECIDING)                   \
    KIND(OUTLIERS, "outliers", BEARS_IF_DECIDING | BEARS_IF_UNPAIRED)         \
    KIND(PHASES_WITHOUT_COUNTERS, "phases_without_counters", BEARS_ALWAYS)    \
    KIND(SEPARATE_EXECUTIONS, "separate_executions", BEARS_NEVER)             \
    KIND(UNSTABLE, "unstable", BEARS_IF_DECIDING | BEARS_IF_UNPAIRED)         \
    KIND(ADD_COUNTER_REPETITIONS, "add_counter_repetitions", BEARS_NEVER)     \
    KIND(DIFFERENT_MACHINES, "different_machines", BEARS_NEVER)               \
    KIND(NOT_TOGETHER, "not_together", BEARS_NEVER | BEARS_ON_GATE)           \
    KIND(SAME_RUN, "same_run", BEARS_NEVER)                                   \
    KIND(FIXED_ORDER, "fixed_order", BEARS_NEVER)                             \
    KIND(SAME_EXECUTABLE, "same_executable", BEARS_NEVER)                     \
    KIND(NO_DIRECTION, "no_direction", BEARS_NEVER)                           \
    KIND(MISSING_BENCHMARK, "missing_benchmark", BEARS_NEVER)                 \
    KIND(NEW_BENCHMARK, "new_benchmark", BEARS_NEVER)                         \
    KIND(ACCEPTED, "accepted", BEARS_NEVER)                                   \
    KIND(NOT_JUDGED, "not_judged", BEARS_NEVER)                               \
    KIND(DIFFERENT_MODIFIERS, "different_modifiers", BEARS_NEVER)             \
    KIND(LARGEST_PROCESS, "largest_process", BEARS_NEVER)                     \
    KIND(MISSING_METRIC, "missing_metric", BEARS_NEVER)                       \
    KIND(INTERRUPTED, "interrupted", BEARS_NEVER)                             \
    KIND(TAIL, "tail", BEARS_NEVER)                                           \
    KIND(MANY_BENCHMARKS, "many_benchmarks", BEARS_NEVER)                     \
    KIND(INCONCLUSIVE, "inconclusive", BEARS_NEVER)                           \
    KIND(FEW_ROUNDS, "few_rounds", BEARS_NEVER)                               \
    KIND(UNPAIRED, "unpaired", BEARS_NEVER)                                   \
    KIND(OTHER, "other", BEARS_ALWAYS) /* what somebody else wrote into a file */

#define CAVEAT_CONSTANT(constant, name, bearing) CAVEAT_##constant,
enum caveat_kind { CAVEAT_KINDS(CAVEAT_CONSTANT) };

/* Both are indexed by kind. The names end with NULL. */
extern const char *const caveat_names[];
extern const unsigned caveat_bearings[];

struct caveat {
    enum caveat_kind kind;
    char *benchmark, *metric; /* what it is about; NULL for all */
    char *message;            /* what is wrong, and what to do about it */
};

/* Owns its texts; start from {0}. */
struct caveats {
    struct caveat *items;
    size_t count, capacity;
};

void caveats_add(struct caveats *caveats, enum caveat_kind kind, const char *benchmark, const char *metric,
                 const char *format, ...) PRINTF_LIKE(5);
bool caveats_have(const struct caveats *caveats, enum caveat_kind kind);
void caveats_free(struct caveats *caveats);

#endif
