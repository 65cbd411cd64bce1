#include "output/backfill.h"

#include "base/memory.h"
#include "output/notice.h"
#include "output/table.h"

void print_backfill(const struct filled_commit *rows, size_t count, enum format format)
{
    static const char *const outcomes[] = {"planned", "known", "measured", "skipped", "failed"};
    static const struct column columns[] = {{.name = "commit"}, {"run_id", "run", .right = true}, {.name = "status"}};
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    size_t known = 0;
    for (const struct filled_commit *row = rows; row < rows + count; row++) {
        if (row->outcome == FILL_KNOWN && format_is_for_people(format))
            known++;
        else
            table_add_row(table, (struct cell[]){cell_text(row->commit),
                                                 row->run_id ? cell_integer(row->run_id) : cell_text(NULL),
                                                 cell_text(outcomes[row->outcome])});
    }
    table_close(table);
    fflush(stdout);
    if (known)
        notice("%zu of %zu commits had been measured on this machine", known, count);
}
