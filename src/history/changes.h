/* changes.h: where a series of runs changed, and whether a gate over many series should believe it. */
#ifndef BENCHDB_HISTORY_CHANGES_H
#define BENCHDB_HISTORY_CHANGES_H

#include <stdbool.h>

#include "base/memory.h"

/* The fewest runs in which the newest can be judged. */
#define CHANGES_MIN_RUNS 6

enum change_kind {
    CHANGE_STEP,   /* a new level that lasted */
    CHANGE_LATEST, /* the newest run is out of line, and too few have followed to call that a level */
};

struct step_evidence {
    double t, freedom;    /* of the difference between the two levels, if runs were independent */
    double correlation;   /* between successive runs */
    double runs;          /* in the series: the places where a step could have been found */
    double jump;          /* the t of the move just at the step */
    double streak_chance; /* that noise put so many runs in a row on the far side */
};

struct change {
    enum change_kind kind;
    size_t index;    /* the first run at the new level; for CHANGE_LATEST, the newest run */
    size_t previous; /* the last run at the old level */
    size_t margin;   /* CHANGE_STEP: nine times in ten, it came within so many runs of `index` */
    double before, after;
    double chance;                 /* of finding as much in one series that never changed */
    double sigmas;                 /* CHANGE_LATEST: how far out of line, in units of the noise */
    double onset_chance;           /* CHANGE_STEP: the chance that it had as a CHANGE_LATEST, or 1 */
    struct step_evidence evidence; /* CHANGE_STEP */
};

struct series_changes {
    ARRAY(struct change) found; /* in order; the caller frees the items */
    /* The size, in units of the noise, of a spike that was unlike any other recent run, and the share of those runs
     * that it makes up. Both 0 if there was none. */
    double lone_spike_sigmas, lone_spike_share;
};

/* `values` are finite and in order. Changes within `threshold`, a fraction, or within `grain`, in the unit of the
 * values, are ignored. Takes O(n log n) time. */
struct series_changes find_changes(const double *values, size_t count, double threshold, double grain);

const char *change_kind_name(enum change_kind kind);
/* After over before. NaN for a change from 0 or across it. */
double change_ratio(const struct change *change);
/* For ranking: halving is as big as doubling, and a change to or from 0 is the biggest. */
double change_size(const struct change *change);

typedef ARRAY(const struct series_changes *) series_list;

/* Whether a change is more than chance would bring when `count` series are watched at once. `alike` are those of them
 * whose noise has the same cause as that of its own, which is among them. */
bool change_is_certain(const struct change *change, size_t count, const series_list *alike);

#endif
