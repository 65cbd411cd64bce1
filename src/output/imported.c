#include "output/imported.h"

#include "base/memory.h"
#include "output/json.h"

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
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (size_t i = 0; i < runs->count; i++) {
        const struct imported_run *run = &runs->items[i];
        table_add_row(table, (struct cell[]){cell_integer(run->id), cell_text(run->label), cell_text(run->file),
                                             cell_text(run->format), cell_integer((int64_t)run->values),
                                             cell_text(run->is_new ? "imported" : "already stored")});
    }
    table_close(table);
}
