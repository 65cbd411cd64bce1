/* A comparison as JSON or CSV. */
#include "output/comparison.h"
#include "output/json.h"
#include "output/profile.h"
#include "output/ranking.h"

static const struct column result_columns[] = {
    {.name = "benchmark"},  {.name = "metric"},      {.name = "unit"},      {.name = "base"},
    {.name = "candidate"},  {.name = "ratio"},       {.name = "ratio_low"}, {.name = "ratio_high"},
    {.name = "n_base"},     {.name = "n_candidate"}, {.name = "method"},    {.name = "verdict"},
    {.name = "confidence"}, {.name = "direction"},   {.name = "decides"},   {.name = "base_benchmark"},
    {.name = "side"},
};

struct result_row {
    struct cell cells[COUNT_OF(result_columns)];
};

static struct result_row result_row(const struct result *result, const char *side)
{
    const struct metric *metric = &result->metric;
    const struct judgement *judgement = &result->judgement;
    return (struct result_row){{
        cell_text(result->match->benchmark[CANDIDATE]->name),
        cell_text(metric->name),
        cell_text(metric->unit),
        cell_real(judgement->value[BASE], NULL),
        cell_real(judgement->value[CANDIDATE], NULL),
        cell_real(judgement->ratio.estimate, NULL),
        cell_real(judgement->ratio.low, NULL),
        cell_real(judgement->ratio.high, NULL),
        cell_integer(judgement->n[BASE]),
        cell_integer(judgement->n[CANDIDATE]),
        cell_text(method_names[judgement->method]),
        cell_text(verdict_names[judgement->verdict]),
        cell_real(judgement->confidence, NULL),
        cell_text(direction_names[metric->direction]),
        cell_integer(result->decides),
        cell_text(result->match->benchmark[BASE]->name),
        cell_text(side),
    }};
}

static void print_csv(FILE *out, const struct comparisons *comparisons)
{
    struct table *table = table_open(out, FORMAT_CSV, result_columns, COUNT_OF(result_columns));
    for (size_t c = 0; c < comparisons->count; c++)
        for (size_t i = 0; i < comparisons->items[c].results.count; i++)
            table_add_row(
                table,
                result_row(&comparisons->items[c].results.items[i], (char[]){comparisons->items[c].letter, 0}).cells);
    table_close(table);
}

static void write_results(struct json *json, const struct comparison *comparison, const char *side)
{
    for (size_t i = 0; i < comparison->results.count; i++) {
        struct result_row row = result_row(&comparison->results.items[i], side);
        json_begin_object(json, NULL);
        json_row(json, result_columns, row.cells, COUNT_OF(result_columns));
        json_end_object(json);
    }
}

static void write_caveats(struct json *json, const struct comparison *comparison, const char *side)
{
    for (size_t i = 0; i < comparison->caveats.count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "kind", caveat_names[comparison->caveats.items[i].kind]);
        json_text(json, "message", comparison->caveats.items[i].message);
        json_text(json, "side", side);
        json_end_object(json);
    }
}

static void write_causes(struct json *json, const struct comparison *comparison, const char *side)
{
    static const char *const kinds[] = {"factor", "part", "miss_rate"};
    for (size_t m = 0; m < comparison->matches.count; m++) {
        const struct match *match = &comparison->matches.items[m];
        for (size_t i = 0; i < match->causes.count; i++) {
            const struct cause *cause = &match->causes.items[i];
            json_begin_object(json, NULL);
            json_text(json, "benchmark", match->benchmark[CANDIDATE]->name);
            json_text(json, "kind", kinds[cause->kind]);
            json_text(json, "name", cause->name);
            json_text(json, "unit", cause->unit);
            json_number(json, "base", cause->value[BASE]);
            json_number(json, "candidate", cause->value[CANDIDATE]);
            json_number(json, "time_ratio", cause->time_ratio);
            json_text(json, "side", side);
            json_end_object(json);
        }
    }
}

static void write_functions(struct json *json, const struct comparison *comparison, const char *side)
{
    for (size_t i = 0; i < comparison->matches.count; i++)
        write_function_changes(json, comparison->matches.items[i].functions, side);
}

static void write_differences(struct json *json, const struct comparison *comparison, const char *side)
{
    for (size_t i = 0; i < comparison->differences.count; i++) {
        const struct difference *difference = &comparison->differences.items[i];
        json_begin_object(json, NULL);
        json_text(json, "key", difference->key);
        json_text(json, "base", difference->value[BASE]);
        json_text(json, "candidate", difference->value[CANDIDATE]);
        json_text(json, "side", side);
        json_end_object(json);
    }
}

static void write_run_ids(struct json *json, const char *key, const struct selection *side)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < side->runs.count; i++)
        json_integer(json, NULL, side->runs.items[i]->id);
    json_end_array(json);
}

static void write_candidate(struct json *json, const struct comparison *comparison, const char *side)
{
    json_begin_object(json, NULL);
    json_text(json, "side", side);
    write_run_ids(json, "base_run_ids", &comparison->sides[BASE]);
    write_run_ids(json, "run_ids", &comparison->sides[CANDIDATE]);
    json_text(json, "verdict", verdict_names[comparison->verdict]);
    json_text(json, "summary", comparison->summary);
    json_number(json, "geomean", comparison->geomean);
    json_boolean(json, "gate_tripped", comparison->gate_reason);
    json_end_object(json);
}

static void print_json(FILE *out, const struct comparisons *comparisons, const struct rankings *rankings)
{
    static const struct {
        const char *key;
        void (*write)(struct json *json, const struct comparison *comparison, const char *side);
    } lists[] = {{"results", write_results},     {"caveats", write_caveats},         {"causes", write_causes},
                 {"functions", write_functions}, {"differences", write_differences}, {"candidates", write_candidate}};
    struct json json = {.out = out, .indented_depth = 2};
    json_begin_object(&json, NULL);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_begin_array(&json, lists[i].key);
        for (size_t c = 0; c < comparisons->count; c++)
            lists[i].write(&json, &comparisons->items[c], (char[]){comparisons->items[c].letter, 0});
        json_end_array(&json);
    }
    json_begin_array(&json, "ranking");
    write_rankings(&json, rankings);
    json_end_array(&json);
    json_text(&json, "metric", comparisons->items->metric);
    json_number(&json, "threshold", comparisons->items->threshold);
    json_end_object(&json);
}

void print_comparisons_for_programs(FILE *out, enum format format, const struct comparisons *comparisons,
                                    const struct rankings *rankings)
{
    if (format == FORMAT_JSON)
        print_json(out, comparisons, rankings);
    else
        print_csv(out, comparisons);
}
