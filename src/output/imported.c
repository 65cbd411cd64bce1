#include "output/imported.h"

#include <math.h>

#include "base/names.h"
#include "base/number.h"
#include "output/json.h"

enum { MOST_LISTED_RUNS = 20 };

struct machine_total {
    struct name_set commits;
    int64_t new_runs, stored_runs, values;
    double first, last;
};

static void print_summary(const struct imported_runs *runs, enum format format)
{
    static const struct column columns[] = {{.name = "machine"},
                                            {"imported", "runs imported", .right = true},
                                            {"already_stored", "already stored", .right = true},
                                            {"commits", .right = true},
                                            {"values", .right = true},
                                            {.name = "from"},
                                            {.name = "to"}};
    struct name_set machines = {0};
    struct machine_total *totals = xcalloc(runs->count, sizeof *totals);
    for (size_t i = 0; i < runs->count; i++) {
        const struct imported_run *run = &runs->items[i];
        struct machine_total *total = &totals[name_set_add(&machines, run->machine ? run->machine : "unknown")];
        total->first = total->first > 0 ? fmin(total->first, run->time) : run->time;
        total->last = fmax(total->last, run->time);
        total->values += (int64_t)run->values;
        ++*(run->is_new ? &total->new_runs : &total->stored_runs);
        if (run->commit)
            name_set_add(&total->commits, run->commit);
    }
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < machines.names.count; i++) {
        struct machine_total *total = &totals[i];
        struct number_text first = local_time(total->first), last = local_time(total->last);
        table_add_row(table, (struct cell[]){cell_text(machines.names.items[i]), cell_integer(total->new_runs),
                                             cell_integer(total->stored_runs),
                                             cell_integer((int64_t)total->commits.names.count),
                                             cell_integer(total->values), cell_text(first.text), cell_text(last.text)});
        name_set_free(&total->commits);
    }
    table_close(table);
    name_set_free(&machines);
    free(totals);
}

void print_imported_runs(const struct imported_runs *runs, enum format format)
{
    static const struct column columns[] = {
        {"run_id", "run", .right = true}, {.name = "label"}, {.name = "file"}, {.name = "format"},
        {"values", .right = true},        {.name = "status"}};
    if (format == FORMAT_JSON) {
        struct json json = {.out = stdout};
        json_begin_object(&json, NULL);
        json_begin_array(&json, "run_ids");
        for (size_t i = 0; i < runs->count; i++)
            json_integer(&json, NULL, runs->items[i].id);
        json_end_array(&json);
        json_end_object(&json);
        return;
    }
    if (format != FORMAT_CSV && runs->count > MOST_LISTED_RUNS) {
        print_summary(runs, format);
        return;
    }
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < runs->count; i++) {
        const struct imported_run *run = &runs->items[i];
        table_add_row(table, (struct cell[]){cell_integer(run->id), cell_text(run->label), cell_text(run->file),
                                             cell_text(run->format), cell_integer((int64_t)run->values),
                                             cell_text(run->is_new ? "imported" : "already stored")});
    }
    table_close(table);
}
