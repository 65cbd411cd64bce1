/* findings.h: a judged comparison put into words, and printed. */
#ifndef BENCHDB_FINDINGS_H
#define BENCHDB_FINDINGS_H

#include "verdict/comparison.h"
#include "base/number.h"
#include "output/style.h"

struct finding_caveat {
    const char *kind;
    char *message;
};

/* A value is NULL where that side has none. */
struct difference {
    const char *key;
    char *value[SIDE_COUNT];
};

struct findings {
    const struct comparison *comparison; /* must outlive them */
    char letter;                         /* of the candidate; the base is A */
    char *summary;                       /* the verdict in a sentence */
    ARRAY(struct difference) differences;
    ARRAY(struct finding_caveat) caveats;
};

/* Release with findings_free. */
struct findings findings_of(const struct comparison *comparison, char letter);
void findings_free(struct findings *findings);

/* One document for all the candidates of a base. People see a suite's other metrics only where they changed, unless
 * `every_metric` is set. */
void print_findings(FILE *out, enum format format, const struct findings *findings, size_t count, bool every_metric);

/* "+4.2%", "-50.0%" or "+1130%"; "?" if there is no such ratio. */
struct number_text change_text(double ratio);
/* The verdict in a sentence. The caller frees it. */
char *summary_sentence(const struct comparison *comparison, char letter);

/* The parts, each in a file of its own. */
void find_differences(struct findings *findings);
void find_caveats(struct findings *findings);
void print_findings_for_people(FILE *out, enum format format, const struct findings *findings, size_t count,
                               bool every_metric);
void print_findings_for_programs(FILE *out, enum format format, const struct findings *findings, size_t count);

#endif
