/* Saving measurements that the database would not take, as the plain table. */
#include "cli/database.h"
#include "output/file.h"
#include "output/table.h"

static void write_table(const struct sink *sink, FILE *out)
{
    static const struct column columns[] = {
        {.name = "run"},   {.name = "benchmark"}, {.name = "metric"}, {.name = "unit"},    {.name = "direction"},
        {.name = "value"}, {.name = "time"},      {.name = "commit"}, {.name = "machine"},
    };
    struct table *table = table_open(out, FORMAT_CSV, columns, COUNT_OF(columns));
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        struct run *run = sink_run(sink, i);
        const struct run_info *info = run_info(run);
        for (size_t j = 0; j < run_series_count(run); j++) {
            struct series_values series = run_series_values(run, j);
            for (size_t k = 0; k < series.count; k++)
                table_add_row(table, (struct cell[]){
                                         cell_integer((int64_t)i + 1),
                                         cell_text(series.benchmark),
                                         cell_text(series.metric.name),
                                         cell_text(series.metric.unit),
                                         cell_text(direction_name(series.metric.direction)),
                                         cell_real(series.observations[k].value, NULL),
                                         cell_integer((int64_t)info->time),
                                         cell_text(info->git_commit),
                                         cell_text(info->machine),
                                     });
        }
    }
    table_close(table);
}

static bool has_measurements(const struct sink *sink)
{
    for (size_t i = 0; i < sink_run_count(sink); i++) {
        for (size_t j = 0; j < run_series_count(sink_run(sink, i)); j++) {
            if (run_series_values(sink_run(sink, i), j).count)
                return true;
        }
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
