/* A comparison as text, or as Markdown for a pull request. */
#include <math.h>
#include <sys/param.h>

#include "base/number.h"
#include "base/secrets.h"
#include "output/comparison.h"
#include "output/profile.h"
#include "output/result_words.h"
#include "output/table.h"

enum { UNFOLDED_ROWS = 10, FOLDED_ROWS = 100, OTHER_CHANGES_NAMED = 4, ROOMY_TITLE = 32 };

struct page {
    FILE *out;
    enum format format;
    const struct comparison *comparison;
    size_t shared; /* how much of the start of every benchmark's title is printed only once */
};

/* Long titles tend to share a package or a class. */
static size_t shared_start(const struct comparison *comparison)
{
    if (comparison->matches.count < 2)
        return 0;
    const char *first = NULL;
    size_t shared = SIZE_MAX, longest = 0;
    for (size_t i = 0; i < comparison->matches.count; i++) {
        const char *title = comparison->matches.items[i].title;
        char *safe = masked_if_secret(title);
        shared = safe ? 0 : shared; /* half of a secret would not be recognised */
        free(safe);
        size_t same = 0;
        first = first ? first : title;
        while (same < shared && title[same] && title[same + 1] && title[same] == first[same])
            same++;
        shared = same;
        longest = MAX(longest, strlen(title));
    }
    while (shared && !strchr("./:", first[shared - 1]))
        shared--;
    return longest > ROOMY_TITLE ? shared : 0;
}

static enum style verdict_style(enum verdict verdict)
{
    return verdict == VERDICT_BETTER ? STYLE_GOOD : verdict == VERDICT_WORSE ? STYLE_BAD : STYLE_PLAIN;
}

/* Markdown joins lines that are not list items. */
static void begin_line(const struct page *page)
{
    fputs(page->format == FORMAT_MARKDOWN ? "- " : "", page->out);
}

static void print_side(const struct page *page, enum role role)
{
    const struct selection *side = &page->comparison->sides[role];
    const struct run *run = side->runs.items[0];
    const char *what = side->benchmark              ? side->benchmark
                       : run->command               ? run->command
                       : run->benchmarks.count == 1 ? run->benchmarks.items[0]->name
                                                    : NULL;
    struct buffer line = {0};
    if (run->label)
        buffer_printf(&line, "%s%s", run->label, what ? ", " : "");
    if (what)
        buffer_add_text(&line, what);
    else if (!run->label)
        buffer_printf(&line, "%zu benchmarks", run->benchmarks.count);
    buffer_add_text(&line, " (");
    for (size_t i = 0; i < side->runs.count; i++)
        buffer_printf(&line, "%s%lld",
                      i                      ? ","
                      : side->runs.count > 1 ? "runs "
                                             : "run ",
                      (long long)side->runs.items[i]->id);
    if (page->comparison->deciding.count) {
        const struct judgement *judgement = &page->comparison->deciding.items[0]->judgement;
        if (judgement->pairs)
            buffer_printf(&line, ", %zu rounds", judgement->pairs);
        else if (page->comparison->deciding.count == 1)
            buffer_printf(&line, ", %lld sample%s", (long long)judgement->n[role], judgement->n[role] == 1 ? "" : "s");
    }
    buffer_add_char(&line, ')');
    char letter[] = {(char)(role == BASE ? 'A' : page->comparison->letter), 0};
    print_labelled(page->out, page->format, STYLE_STRONG, letter, buffer_text(&line));
    buffer_free(&line);
}

static void add_row(const struct page *page, struct table *table, const struct result *result)
{
    bool is_suite = page->comparison->matches.count > 1;
    const struct metric *metric = &result->metric;
    const struct judgement *judgement = &result->judgement;
    char *interval = interval_text(judgement);
    struct number_text change = estimate_text(judgement);
    struct number_text confidence = confidence_text(judgement->confidence);
    enum style style = verdict_style(judgement->verdict);
    struct cell cells[] = {
        cell_text(result->match->title + page->shared),
        cell_styled(cell_text(metric->name), result->decides && !is_suite ? STYLE_STRONG : STYLE_PLAIN),
        cell_real(judgement->value[BASE], metric->unit),
        cell_real(judgement->value[CANDIDATE], metric->unit),
        cell_styled(cell_text(change.text), style),
        cell_text(interval),
        cell_text(confidence.text),
        cell_styled(cell_text(verdict_names[judgement->verdict]),
                    judgement->verdict == VERDICT_INCONCLUSIVE ? STYLE_FAINT : style),
    };
    table_add_row(table, cells);
    free(interval);
}

enum { DECIDING_CHANGED = 1, DECIDING_REST = 2, OTHER_CHANGED = 4, OTHER_REST = 8 };
enum { DECIDING = DECIDING_CHANGED | DECIDING_REST, OTHER = OTHER_CHANGED | OTHER_REST };

static bool is_among(const struct result *result, int kinds)
{
    bool changed = verdict_is_change(result->judgement.verdict);
    return kinds & (result->decides ? DECIDING : OTHER) &
           (changed ? DECIDING_CHANGED | OTHER_CHANGED : DECIDING_REST | OTHER_REST);
}

static size_t count_rows(const struct comparison *comparison, int kinds)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->results.count; i++)
        count += is_among(&comparison->results.items[i], kinds);
    return count;
}

/* 0 if the rows differ, as they do once a claim among many has been given a wider interval. */
static double shared_confidence(const struct comparison *comparison, int kinds)
{
    double shared = 0;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        if (!is_among(result, kinds))
            continue;
        if (shared > 0 && shared != result->judgement.confidence)
            return 0;
        shared = result->judgement.confidence;
    }
    return shared;
}

static int worst_first(const void *left, const void *right)
{
    const struct result *a = *(const struct result *const *)left, *b = *(const struct result *const *)right;
    if (a->judgement.verdict != b->judgement.verdict)
        return a->judgement.verdict == VERDICT_WORSE ? -1 : 1;
    double sizes[] = {fabs(log(a->judgement.ratio.estimate)), fabs(log(b->judgement.ratio.estimate))};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = isnan(sizes[i]) ? INFINITY : sizes[i];
    return sizes[0] != sizes[1] ? (sizes[0] < sizes[1] ? 1 : -1) : (a > b) - (a < b);
}

/* Ends with an empty line, unless it has no rows. */
static void print_table(const struct page *page, int kinds, size_t most_rows)
{
    const struct comparison *comparison = page->comparison;
    if (!count_rows(comparison, kinds))
        return;
    bool is_suite = comparison->matches.count > 1 || comparison->lost.count || comparison->added.count;
    const char letter[] = {page->comparison->letter, 0};
    double confidence = shared_confidence(comparison, kinds);
    char *interval = confidence > 0 ? xasprintf("%s interval", confidence_text(confidence).text) : xstrdup("interval");
    const struct column columns[] = {
        {"benchmark", .audience = is_suite ? FOR_ALL : FOR_PROGRAMS, .shrinks = true},
        {"metric", .audience = is_suite && !comparison->metrics_differ && !(kinds & OTHER) ? FOR_PROGRAMS : FOR_ALL},
        {"A", .right = true},
        {letter, .right = true},
        {"change", .right = true},
        {interval, .right = true},
        {"confidence", .right = true, .audience = confidence > 0 ? FOR_PROGRAMS : FOR_ALL},
        {.name = "verdict"},
    };
    struct table *table = table_open(page->out, page->format, columns, COUNT_OF(columns));
    ARRAY(const struct result *) rows = {0};
    for (size_t i = 0; i < comparison->results.count; i++)
        if (is_among(&comparison->results.items[i], kinds))
            *PUSH(rows) = &comparison->results.items[i];
    if (rows.count && page->format == FORMAT_MARKDOWN && kinds == DECIDING_CHANGED)
        qsort((void *)rows.items, rows.count, sizeof(const struct result *), worst_first);
    for (size_t i = 0; i < rows.count && i < most_rows; i++)
        add_row(page, table, rows.items[i]);
    free((void *)rows.items);
    table_close(table);
    free(interval);
    fputc('\n', page->out);
    if (rows.count > most_rows)
        fprintf(page->out, "`--all` shows the other %zu.\n\n", rows.count - most_rows);
}

/* A comment on a pull request has a limit on its size. */
static void print_folded(const struct page *page, int kinds, const char *title, bool every_row)
{
    size_t count = count_rows(page->comparison, kinds);
    if (!count)
        return;
    fprintf(page->out, "<details><summary>%s (%zu)</summary>\n\n", title, count);
    print_table(page, kinds, every_row ? SIZE_MAX : FOLDED_ROWS);
    fputs("</details>\n\n", page->out);
}

/* A time that only follows the deciding one says nothing new, and neither does the process around a harness. */
static void print_other_changes(const struct page *page)
{
    const struct comparison *comparison = page->comparison;
    struct buffer line = {0};
    size_t count = 0;
    for (const struct result *result = comparison->results.items;
         result < comparison->results.items + comparison->results.count; result++) {
        const struct result *leading = &comparison->results.items[result->match->first_result];
        bool is_echo = leading->decides && verdict_is_change(leading->judgement.verdict) &&
                       same_text(leading->metric.unit, "s") && same_text(result->metric.unit, "s");
        if (!is_among(result, OTHER_CHANGED) || result->match->wraps_harness || is_echo ||
            count++ >= OTHER_CHANGES_NAMED)
            continue;
        bool is_suite = comparison->matches.count > 1;
        buffer_printf(&line, "%s%s%s %s", count > 1 ? "," : "", is_suite ? " " : "",
                      is_suite ? result->match->title : "", result->metric.name);
        buffer_printf(&line, " %s",
                      isnan(result->judgement.ratio.estimate) ? "from 0"
                                                              : change_text(result->judgement.ratio.estimate).text);
    }
    if (count > OTHER_CHANGES_NAMED)
        buffer_printf(&line, " and %zu more", count - OTHER_CHANGES_NAMED);
    if (count) {
        buffer_add_text(&line, " (--all shows every metric)");
        print_labelled(page->out, page->format, STYLE_STRONG, "Also", line.data + 1);
    }
    buffer_free(&line);
}

static void print_tables(const struct page *page, bool every_metric)
{
    const struct comparison *comparison = page->comparison;
    int others = every_metric || !comparison->deciding.count ? OTHER : 0;
    if (comparison->matches.count <= 1) {
        print_table(page, DECIDING | others, SIZE_MAX);
    } else if (page->format == FORMAT_MARKDOWN) {
        bool is_short = comparison->deciding.count <= UNFOLDED_ROWS;
        print_table(page, is_short ? DECIDING : DECIDING_CHANGED, every_metric ? SIZE_MAX : FOLDED_ROWS);
        print_folded(page, is_short ? 0 : DECIDING_REST, "No change found", every_metric);
        print_folded(page, others, "Other metrics", every_metric);
    } else {
        /* What matters most goes last, where a terminal still shows it. */
        bool is_short = comparison->deciding.count <= (size_t)2 * UNFOLDED_ROWS;
        print_table(page, others, SIZE_MAX);
        print_table(page, is_short ? 0 : DECIDING_REST, SIZE_MAX);
        print_table(page, is_short ? DECIDING : DECIDING_CHANGED, SIZE_MAX);
    }
}

static void print_remark(void *context, const char *label, const char *text)
{
    const struct page *page = context;
    print_labelled(page->out, page->format, STYLE_STRONG, label, text);
}

static void print_summary(const struct page *page)
{
    enum style style = verdict_style(page->comparison->verdict);
    print_sentence(page->out, page->format, style == STYLE_PLAIN ? STYLE_STRONG : style, page->comparison->summary);
    if (page->format == FORMAT_MARKDOWN && page->comparison->settings.fail_on)
        fputs(page->comparison->gate_reason ? " The gate tripped." : " The gate passed.", page->out);
    fputs(page->format == FORMAT_MARKDOWN ? "\n\n" : "\n", page->out);
}

/* A terminal is read from the bottom and a comment from the top, so each has the sentence there. */
static void print_page(const struct page *page, bool every_metric)
{
    if (page->format == FORMAT_MARKDOWN)
        print_summary(page);
    print_side(page, BASE);
    print_side(page, CANDIDATE);
    if (page->shared) {
        begin_line(page);
        print_styled(page->out, page->format, STYLE_FAINT, "Every name starts with %.*s", (int)page->shared,
                     page->comparison->matches.items[0].title);
        fputc('\n', page->out);
    }
    fputc('\n', page->out);
    print_tables(page, every_metric);
    if (page->format == FORMAT_TEXT)
        print_summary(page);
    say_remarks(page->comparison, print_remark, (void *)page);
    if (!every_metric && page->comparison->deciding.count)
        print_other_changes(page);
    for (size_t i = 0; i < page->comparison->caveats.count; i++)
        print_caveat(page->out, page->format, caveat_names[page->comparison->caveats.items[i].kind],
                     page->comparison->caveats.items[i].message);
    print_where_it_changed(page->out, page->format, page->comparison, every_metric);
}

void print_comparisons_for_people(FILE *out, enum format format, const struct comparisons *comparisons,
                                  bool every_metric)
{
    for (size_t i = 0; i < comparisons->count; i++) {
        fputs(i ? "\n" : "", out);
        print_page(&(struct page){out, format, &comparisons->items[i], shared_start(&comparisons->items[i])},
                   every_metric);
    }
}
