#include "output/ranking.h"

#include <math.h>

#include "output/bar.h"
#include "output/table.h"

static const char *name_of(const struct ranking *ranking, const struct place *place)
{
    const struct run *run = place->side->runs.items[0];
    const struct benchmark *benchmark = place->against_base ? place->against_base->match->benchmark[CANDIDATE]
                                                            : ranking->result->match->benchmark[BASE];
    return place->side->benchmark ? place->side->benchmark : run->label ? run->label : benchmark->name;
}

/* Revisions, and runs of one command, differ only in their commits or ids. */
static char *distinct_name(const struct ranking *ranking, const struct place *place)
{
    const struct run *run = place->side->runs.items[0];
    bool shares_name = false, shares_commit = !run->git_commit;
    for (const struct place *other = ranking->places.items; other < ranking->places.items + ranking->places.count;
         other++) {
        if (other != place && same_text(name_of(ranking, other), name_of(ranking, place))) {
            shares_name = true;
            shares_commit |= same_text(other->side->runs.items[0]->git_commit, run->git_commit);
        }
    }
    return !shares_name    ? xstrdup(name_of(ranking, place))
           : shares_commit ? xasprintf("run %lld", (long long)run->id)
                           : xasprintf("commit %.10s", run->git_commit);
}

static void add_place(struct table *table, const struct ranking *ranking, const struct place *place, double largest)
{
    const struct interval *relative = &place->relative;
    int digits = ratio_digits(relative->estimate);
    char *texts[] = {
        xasprintf("%s%zu", place->is_tied ? "=" : "", place->rank),
        distinct_name(ranking, place),
        xasprintf("%.*fx", place == ranking->places.items ? 2 : digits, relative->estimate),
        isfinite(relative->high) ? xasprintf("%.*f to %.*f", digits, relative->low, digits, relative->high) : NULL,
    };
    struct number_text bar = bar_text(place->value / largest);
    enum style style = place->rank == 1 ? STYLE_STRONG : STYLE_PLAIN;
    table_add_row(table, (struct cell[]){
                             cell_text(texts[0]),
                             cell_text((char[]){place->letter, 0}),
                             cell_styled(cell_text(texts[1]), style),
                             cell_real(place->value, ranking->result->metric.unit),
                             cell_text(texts[2]),
                             cell_text(texts[3]),
                             cell_text(bar.text),
                         });
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
}

static void print_places(FILE *out, enum format format, const struct ranking *ranking)
{
    const struct column columns[] = {
        {"rank", .right = true},
        {.name = "side"},
        {"name", .shrinks = true},
        {ranking->result->metric.name, .right = true},
        {"relative", .right = true},
        {"interval", .right = true},
        {.name = ""},
    };
    const struct place *first = ranking->places.items, *end = first + ranking->places.count;
    struct table *table = table_open(out, format, columns, COUNT_OF(columns));
    for (const struct place *place = first; place < end; place++)
        add_place(table, ranking, place, fmax(first->value, end[-1].value));
    table_close(table);
    fputc('\n', out);
}

static void print_winner(FILE *out, enum format format, const struct ranking *ranking)
{
    const struct place *places = ranking->places.items;
    bool is_time = same_text(ranking->result->metric.name, metric_wall_time.name);
    size_t tied = 1;
    while (tied < ranking->places.count && places[tied].rank == 1)
        tied++;
    struct buffer line = {0};
    for (size_t i = 0; i < tied; i++)
        buffer_printf(&line, "%s%c", !i ? "" : i + 1 < tied ? ", " : " and ", places[i].letter);
    if (tied == 1)
        buffer_printf(&line, " is %s; the next, %c, is %.*fx %s.", is_time ? "the fastest" : "the best",
                      places[1].letter, ratio_digits(places[1].relative.estimate), places[1].relative.estimate,
                      is_time ? "slower" : "worse");
    else
        buffer_add_text(&line, " tie for first place: no clear difference was found between them.");
    print_styled(out, format, STYLE_STRONG, "%s", buffer_text(&line));
    fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", out);
    buffer_free(&line);
}

static void print_notes(FILE *out, enum format format, const struct comparisons *comparisons)
{
    struct caveats shown = {0};
    for (const struct comparison *each = comparisons->items; each < comparisons->items + comparisons->count; each++) {
        if (each->gate_reason && format == FORMAT_MARKDOWN) {
            print_styled(out, format, STYLE_BAD, "The gate tripped for %c against A: %s.", each->letter,
                         each->gate_reason);
            fputs("\n\n", out);
        }
    }
    for (const struct comparison *each = comparisons->items; each < comparisons->items + comparisons->count; each++) {
        for (const struct caveat *caveat = each->caveats.items; caveat < each->caveats.items + each->caveats.count;
             caveat++) {
            if (caveats_have(&shown, caveat->kind))
                continue;
            caveats_add(&shown, caveat->kind, NULL, NULL, "A and %c: %s", each->letter, caveat->message);
            print_caveat(out, format, caveat_names[caveat->kind], shown.items[shown.count - 1].message);
        }
    }
    caveats_free(&shown);
}

void print_rankings(FILE *out, enum format format, const struct rankings *rankings,
                    const struct comparisons *comparisons)
{
    for (size_t i = 0; i < rankings->count; i++) {
        if (rankings->count > 1) {
            print_styled(out, format, STYLE_STRONG, "%s", rankings->items[i].result->match->title);
            fputs(format == FORMAT_MARKDOWN ? "\n\n" : "\n", out);
        }
        print_places(out, format, &rankings->items[i]);
    }
    if (rankings->count == 1)
        print_winner(out, format, rankings->items);
    print_notes(out, format, comparisons);
}

void write_rankings(struct json *json, const struct rankings *rankings)
{
    for (const struct ranking *ranking = rankings->items; ranking < rankings->items + rankings->count; ranking++) {
        for (const struct place *place = ranking->places.items; place < ranking->places.items + ranking->places.count;
             place++) {
            json_begin_object(json, NULL);
            json_text(json, "benchmark", ranking->result->match->title);
            json_text(json, "side", (char[]){place->letter, 0});
            json_integer(json, "rank", (int64_t)place->rank);
            json_boolean(json, "tied", place->is_tied);
            json_number(json, "value", place->value);
            json_number(json, "relative", place->relative.estimate);
            json_number(json, "relative_low", place->relative.low);
            json_number(json, "relative_high", place->relative.high);
            json_number(json, "confidence", ranking->confidence);
            json_end_object(json);
        }
    }
}
