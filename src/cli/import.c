#include <math.h>

#include "cli/database.h"
#include "experiment/importing.h"
#include "formats/extract.h"

struct import_arguments {
    struct importing importing;
    const char *time;
    int decimal_mark, date_order; /* indexes of the choices; -1 if not given */
};

static const char *const decimal_marks[] = {"dot", "comma", NULL};
static const char *const date_orders[] = {"dmy", "mdy", NULL};

#define FIELD(name) offsetof(struct import_arguments, name)

static const struct option_spec reading_specs[] = {
    {"from", 0, OPTION_TEXT, FIELD(importing.options.format), "FORMAT",
     "Read this format, and do not go by the content", 0, 0, NULL},
    {"extract", 0, OPTION_LIST, FIELD(importing.options.extractions), "METRIC[:UNIT]=REGEX",
     "Read any text: store the number in the first (group) of each match; may be repeated", 0, 0, NULL},
    {"one-run", 0, OPTION_FLAG, FIELD(importing.one_run), NULL, "Make all the files one run", 0, 0, NULL},
    {"direction", 0, OPTION_CHOICE, FIELD(importing.options.direction), "WAY",
     "Which is better, lower or higher, where the file does not tell", 0, 0, direction_choices},
    {"decimal-mark", 0, OPTION_CHOICE, FIELD(decimal_mark), "MARK",
     "A table's decimal mark, dot or comma, if 1.234 could be read two ways", 0, 0, decimal_marks},
    {"date-order", 0, OPTION_CHOICE, FIELD(date_order), "ORDER",
     "A table's order of day and month, dmy or mdy, if 01/02/2024 could be read two ways", 0, 0, date_orders},
    {0},
};

static const struct option_spec run_specs[] = {
    {"label", 0, OPTION_TEXT, FIELD(importing.label), "LABEL", "A name to refer to the run by", 0, 0, NULL},
    {"name", 0, OPTION_TEXT, FIELD(importing.options.name), "NAME", "The name of the file's one benchmark", 0, 0, NULL},
    {"commit", 0, OPTION_TEXT, FIELD(importing.commit), "COMMIT",
     "The commit that was measured: a hash, or a revision that git knows here", 0, 0, NULL},
    {"branch", 0, OPTION_TEXT, FIELD(importing.branch), "BRANCH", "The branch that was measured", 0, 0, NULL},
    {"machine", 0, OPTION_TEXT, FIELD(importing.machine), "NAME", "The machine that the run was measured on", 0, 0,
     NULL},
    {"time", 0, OPTION_TEXT, FIELD(time), "DATE", "When the run was measured, as 2024-05-17T09:30Z or Unix seconds", 0,
     0, NULL},
    {"tag", 0, OPTION_LIST, FIELD(importing.tags), "KEY=VALUE", "A fact of your own; may be repeated", 0, 0, NULL},
    {"here", 0, OPTION_FLAG, FIELD(importing.here), NULL, "Take the machine and the commit from this host", 0, 0, NULL},
    {0},
};

static bool check_arguments(struct import_arguments *arguments, struct error *err)
{
    struct importing *importing = &arguments->importing;
    struct import_options *options = &importing->options;
    const char *const texts[][2] = {{"name", options->name},
                                    {"commit", importing->commit},
                                    {"branch", importing->branch},
                                    {"machine", importing->machine}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i][1] && !*texts[i][1])
            return error_input(err, "--%s is empty", texts[i][0]);
    }
    options->decimal_mark = (char)(arguments->decimal_mark < 0 ? '\0' : ".,"[arguments->decimal_mark]);
    options->date_order = (enum date_order)(arguments->date_order + 1);
    if (arguments->time && !parse_date(arguments->time, options->date_order, &importing->time, err))
        return error_prefix(err, "--time");
    if (options->format && options->extractions.count)
        return error_input(err, "--extract reads any text, so it takes no --from");
    return check_extractions(&options->extractions, err) &&
           (!options->format || import_check_format(options->format, err)) && check_label(importing->label, err) &&
           check_tags(&importing->tags, err);
}

static bool run_import(struct invocation *call, struct error *err)
{
    struct import_arguments arguments = {{.options.direction = DIRECTION_NONE, .time = NAN}, NULL, -1, -1};
    struct importing *importing = &arguments.importing;
    const struct option_group groups[] = {{"Reading:", reading_specs, &arguments},
                                          {"About the run (these replace what the file says):", run_specs, &arguments}};
    struct store *store = NULL;
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_arguments(&arguments, err) &&
              find_origin(importing, err) && (store = open_database(call, STORE_CREATE, err)) &&
              import_all(importing, store, &call->operands, err);
    if (ok)
        print_imported_runs(&importing->runs, call->format);
    importing_free(importing);
    store_close(store);
    return ok;
}

const struct command command_import = {
    .name = "import",
    .usage = "FILE...",
    .summary = "Store the results of perf stat, a benchmark harness or a table",
    .details =
        "Each file is one run, and - is standard input. If a file is bad, nothing is stored. The same content with\n"
        "the same options is stored only once.\n\n"
        "Formats: perf (CSV, JSON or text), hyperfine, google-benchmark, go, libtest, criterion (its folder,\n"
        "messages or console), pytest-benchmark, pyperf, jmh, asv (its results folder), github-action-benchmark (also\n"
        "its data.js), bencher, and table: CSV with a column benchmark, and a column value or one for each metric.\n"
        "A file may be compressed with gzip, or be a CI's log.\n\n"
        "Example:\n"
        "  go test -bench . -count 10 | benchdb import --here --label new -\n"
        "  benchdb import --machine lab-3 --commit 4f2a9c1 perf.csv",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_import,
};
