/* metric.h: what a value means, and the one catalogue of the metrics that benchdb knows. */
#ifndef BENCHDB_MODEL_METRIC_H
#define BENCHDB_MODEL_METRIC_H

#include "base/names.h"

/* The letters that perf allows after an event's name. */
#define EVENT_MODIFIERS "ukhGHIpPSDWebRX"

enum direction { DIRECTION_LOWER, DIRECTION_HIGHER, DIRECTION_NONE }; /* which way is better */

/* What makes it differ between two runs of an unchanged program. */
enum noise_class {
    NOISE_UNKNOWN,
    NOISE_SPEED,     /* follows the machine's speed: times, rates, cycles, misses */
    NOISE_FOOTPRINT, /* memory in use */
    NOISE_WORK,      /* counts what the program does: instructions, allocations, sizes */
};
enum { NOISE_CLASSES = NOISE_WORK + 1 };

struct metric {
    const char *name;
    const char *unit; /* a base unit: "s", "B", "J", "" for a count, "B/s", ... */
    enum direction direction;
    enum noise_class noise;
    double grain; /* in the unit: a smaller difference means nothing */
};

extern const struct metric metric_wall_time, metric_user_time, metric_system_time, metric_max_rss;
extern const struct metric metric_peak_memory, metric_disk_read, metric_disk_written, metric_simulated_instructions;

/* The grain of resident memory on this machine, in bytes. A measured run keeps it as this fact. */
double memory_grain_here(void);
#define MEMORY_GRAIN_FACT "memory_grain"

/* As the file spells them, each list ending with NULL. A user may choose the first two directions. */
extern const char *const direction_names[], *const direction_choices[], *const noise_class_names[];

/* Gives a metric whose producer declared no noise class that of the catalogue, or else of its unit. */
struct metric metric_catalogued(struct metric metric);

/* Whether name is `bare` itself or `bare` with perf's modifiers, as "instructions:u" is. */
bool metric_is_variant(const char *name, const char *bare);
/* The name without perf's modifiers. The caller frees it. */
char *metric_bare_name(const char *name);
/* An event is stored under the name that it was given, and found under either of perf's names for it. This is the other
 * one, as "cycles:u" is for "cpu-cycles:u", or NULL. The caller frees it. */
char *metric_other_name(const char *name);
/* What a user means by a name: that metric if it is among the known ones, else its variants, else the same for its
 * other name. The caller frees them. */
struct strings metrics_meant(const char *asked, const struct name_set *known);

/* A number that follows from two metrics. It keeps its events' PMU and modifiers; a clock has none that matter. */
struct ratio_rule {
    const char *name, *above, *below;
    double scale;
    bool is_per_clock;
    const char *miss_rate; /* its name for people, if it is one */
};

/* Ends with a NULL name. Each also holds for its events' other names. Of several for one name, the first that applies
 * stands. */
extern const struct ratio_rule ratio_rules[];

#endif
