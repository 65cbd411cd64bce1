#include "output/comparison.h"

struct findings findings_of(const struct comparison *comparison, char letter)
{
    struct findings findings = {comparison, letter, summary_sentence(comparison, letter), {0}, {0}};
    find_differences(&findings);
    find_caveats(&findings);
    return findings;
}

void findings_free(struct findings *findings)
{
    for (size_t i = 0; i < findings->differences.count; i++) {
        free(findings->differences.items[i].value[BASE]);
        free(findings->differences.items[i].value[CANDIDATE]);
    }
    for (size_t i = 0; i < findings->caveats.count; i++)
        free(findings->caveats.items[i].message);
    free(findings->differences.items);
    free(findings->caveats.items);
    free(findings->summary);
}

void print_findings(FILE *out, enum format format, const struct findings *findings, size_t count, bool every_metric)
{
    if (format_is_for_people(format))
        print_findings_for_people(out, format, findings, count, every_metric);
    else
        print_findings_for_programs(out, format, findings, count);
}
