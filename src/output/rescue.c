#include "output/rescue.h"

#include "output/file.h"
#include "output/table.h"

static void add_series(struct table *table, int64_t number, const struct series *series)
{
    const struct run *run = series->benchmark->run;
    for (size_t i = 0; i < series->observations.count; i++)
        table_add_row(table, (struct cell[]){cell_integer(number), cell_text(series->benchmark->name),
                                             cell_text(series->metric.name), cell_text(series->metric.unit),
                                             cell_text(direction_names[series->metric.direction]),
                                             cell_real(series->observations.items[i].value, NULL),
                                             cell_integer((int64_t)run->time), cell_text(run->git_commit),
                                             cell_text(run->machine)});
}

static void write_table(const struct sink *sink, FILE *out)
{
    static const struct column columns[] = {
        {.name = "run"},   {.name = "benchmark"}, {.name = "metric"}, {.name = "unit"},    {.name = "direction"},
        {.name = "value"}, {.name = "time"},      {.name = "commit"}, {.name = "machine"},
    };
    struct table *table = table_open(out, FORMAT_CSV, columns, COUNT_OF(columns));
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        const struct run *run = sink_run(sink, i);
        for (size_t b = 0; b < run->benchmarks.count; b++)
            for (size_t s = 0; s < run->benchmarks.items[b]->series.count; s++)
                add_series(table, (int64_t)i + 1, run->benchmarks.items[b]->series.items[s]);
    }
    table_close(table);
}

static bool has_measurements(const struct sink *sink)
{
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        const struct run *run = sink_run(sink, i);
        for (size_t b = 0; b < run->benchmarks.count; b++)
            if (run->benchmarks.items[b]->series.count && series_has_data(run->benchmarks.items[b]->series.items[0]))
                return true;
    }
    return false;
}

static bool save_in(const char *folder, const struct sink *sink, struct error *err)
{
    char *path = xasprintf("%s/benchdb-rescued-%.8s.csv", folder, uuid_random().text);
    struct output_file file;
    struct error ignored;
    bool saved = output_file_open(&file, path, &ignored);
    if (saved) {
        write_table(sink, file.stream);
        saved = output_file_close(&file, true, &ignored);
    }
    if (saved)
        error_set(err, err->status, "%s\nthe measurements are saved; to store them: benchdb import %s", err->message,
                  path);
    free(path);
    return saved;
}

void rescue_measurements(const struct sink *sink, struct error *err)
{
    const char *temporary = getenv("TMPDIR");
    if (!has_measurements(sink) || save_in(".", sink, err) ||
        save_in(temporary && *temporary ? temporary : P_tmpdir, sink, err))
        return;
    write_table(sink, stdout);
    error_set(err, err->status, "%s\nthe measurements are on stdout, in a form that `benchdb import` takes",
              err->message);
}
