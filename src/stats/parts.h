/* parts.h: which parts of a whole, such as the functions of a program, differ between two sides.
 *
 * A machine's speed wanders and takes every part with it. So, unless the bulk of the parts has clearly changed too,
 * each execution is first put on the pace of that bulk. Each part then gets a t test, and Benjamini and Hochberg's rule
 * picks the discoveries. */
#ifndef BENCHDB_STATS_PARTS_H
#define BENCHDB_STATS_PARTS_H

#include <stdbool.h>
#include <stddef.h>

struct part {
    double *values[2]; /* one for each execution of a side */
    size_t count[2];   /* the same for all parts that keep pace; if paired, for both sides */
    bool keeps_pace;   /* false for one that does not follow the machine's speed */

    double mean[2];
    double margin; /* of the 95% interval around the difference of the means; infinite without two values a side */
    bool is_discovery;
};

struct parts_design {
    bool paired;
    double grain;       /* values come in steps of this size */
    double drift;       /* by what fraction two sides' paces may typically differ for no reason; 0 if they took turns */
    double smallest;    /* a part whose means add up to less than this fraction of those that keep pace is not tested */
    bool wholes_differ; /* the sides did unknown amounts of work, so only changes against the bulk mean anything */
};

/* Fills in the second half of each part. */
void judge_parts(struct part *parts, size_t count, const struct parts_design *design);

#endif
