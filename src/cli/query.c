#include <string.h>

#include "cli/database.h"
#include "embedded/question.h"
#include "output/rows.h"

/* A ready question starts with a comment that says what it asks. */
static void list_questions(enum format format)
{
    static const struct column columns[] = {{.name = "name"}, {"question", .shrinks = true}};
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (const struct embedded_file *file = question_files; file->name; file++) {
        const char *comment = file->text + strspn(file->text, "- ");
        char *question = xstrndup(comment, strcspn(comment, "\n"));
        table_add_row(table, (struct cell[]){cell_text(file->name), cell_text(question)});
        free(question);
    }
    table_close(table);
}

/* A single word is a name; anything else is SQL. */
static const char *find_sql(const char *text, struct error *err)
{
    if (strpbrk(text, " \t\n(*"))
        return text;
    struct strings names = {0};
    const struct embedded_file *file = question_files;
    for (; file->name && strcmp(file->name, text) != 0; file++)
        strings_add(&names, file->name);
    if (!file->name)
        error_unknown_name(err, "query", text, &names);
    strings_free(&names);
    return file->text;
}

static void suggest_view(struct error *err)
{
    static const char unknown[] = "no such table: ";
    if (strncmp(err->message, unknown, strlen(unknown)) != 0)
        return;
    struct strings views = {0};
    store_view_names(&views);
    error_unknown_name(err, "view", err->message + strlen(unknown), &views);
    strings_free(&views);
}

/* SQL that starts with a comment, as most saved queries do, would be taken for an option. */
static void skip_leading_comments(struct invocation *call)
{
    for (int i = 1; i < call->argc; i++) {
        char **word = &call->argv[i];
        while (strncmp(*word, "--", 2) == 0 && strchr(*word, '\n'))
            *word = strchr(*word, '\n') + 1;
    }
}

static bool run_query(struct invocation *call, struct error *err)
{
    skip_leading_comments(call);
    if (!parse_options(call, NULL, 0, err))
        return false;
    if (!call->operands.count) {
        list_questions(call->format);
        return true;
    }
    const char *sql = find_sql(call->operands.items[0], err);
    struct store *store = sql ? open_database(call, STORE_READ, err) : NULL;
    struct rows *rows = store ? store_query(store, sql, err) : NULL;
    if (store && !rows)
        suggest_view(err);
    bool ok = rows && print_rows(rows, stdout, call->format, err);
    store_close(store);
    return ok;
}

const struct command command_query = {
    .name = "query",
    .usage = "[NAME_OR_SQL]",
    .summary = "Run a ready question or your own SQL, read-only",
    .details = "Without an argument, lists the ready questions.\n\nExample:\n  benchdb query noisiest\n"
               "  benchdb query \"SELECT run_id, median FROM stats WHERE metric = 'wall-time'\"",
    .max_operands = 1,
    .run = run_query,
};
