#include "formats/google_console.h"

#include "base/number.h"
#include "formats/csv_rows.h"
#include "formats/text.h"

struct console {
    struct import *import;
    struct input *input;
    struct json_object *rows;
    struct words words;
    struct strings titles;
    bool has_table, has_named_counters;
    bool has_new_context;                   /* since the table began */
    char *announced_program, *next_program; /* by the last line; of the next table */
    google_row_taker *take;
    void *context;
};

enum { FIXED_COLUMNS = 10 }; /* of the CSV: the counters follow, except after an error */

static const char *const csv_titles[] = {"name", "iterations", "real_time", "cpu_time", NULL};

static bool is_header(const char *line)
{
    const char *const titles[] = {"Benchmark", "Time", "CPU", "Iterations"};
    for (size_t i = 0; line && i < COUNT_OF(titles); i++)
        line = after_prefix(skip_blanks(line), titles[i]);
    return line != NULL;
}

bool google_console_recognises(const char *line, size_t number)
{
    (void)number;
    return is_header(line) || csv_header_separator(line, csv_titles);
}

/* The name is all that stands before this word. */
static struct json_object *add_row(struct console *console, const char *line, size_t word)
{
    struct json_object *row = allocated(json_object_new_object());
    char *name = xstrndup(line, console->words.items[word] - console->words.copy.data);
    set_member_text(row, "name", trim(name));
    free(name);
    json_object_array_add(console->rows, row);
    return row;
}

/* "1.5k", "2.3Gi/s", "12.5us" for an inverted rate, "0.50%". */
static bool read_counter(const char *name, const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    if (end == text)
        return false;
    struct si_prefix prefix = si_prefix_parse(end);
    /* Before version 1.8.3 nothing showed that bytes_per_second goes by 1024. */
    prefix.is_binary |= prefix.power > 0 && strcmp(name, "bytes_per_second") == 0;
    *value = si_prefix_apply(prefix, *value);
    end += prefix.length;
    return !*end || !strcmp(end, "/s") || !strcmp(end, "s") || !strcmp(end, "%");
}

/* With --benchmark_counters_tabular the titles name the counters. Each may have spaces, and is padded to ten. */
static void read_titles(struct console *console, const char *line)
{
    enum { WIDTH = 10 };
    const char *titles = strstr(line, "Iterations") + strlen("Iterations");
    console->has_named_counters = strstr(titles, "UserCounters...") != NULL;
    strings_free(&console->titles);
    while (!console->has_named_counters && *skip_blanks(titles)) {
        const char *end = titles + strnlen(titles, WIDTH);
        end += *end == ' ' ? 1 : 0;
        end += strcspn(end, BLANKS);
        char *title = xstrndup(titles, end - titles);
        strings_add(&console->titles, trim(title));
        free(title);
        titles = end;
    }
}

static void add_counter(struct json_object *row, const char *name, const char *text)
{
    double value;
    if (*name && !member(row, name) && read_counter(name, text, &value))
        set_member_number(row, name, value);
}

/* "name=value" comes in the order of the names, which may have spaces; the benchmark's label follows. */
static void read_named_counters(struct console *console, struct json_object *row, size_t first)
{
    struct buffer name = {0};
    char *previous = xstrdup("");
    for (size_t i = first; i < console->words.count; i++) {
        buffer_printf(&name, "%s%s", name.length ? " " : "", console->words.items[i]);
        char *equals = strrchr(name.data, '=');
        if (!equals)
            continue;
        *equals = '\0';
        if (strcmp(name.data, previous) <= 0)
            break;
        add_counter(row, name.data, equals + 1);
        replace_text(&previous, name.data);
        name.length = 0;
    }
    buffer_free(&name);
    free(previous);
}

static void read_counters(struct console *console, struct json_object *row, size_t first)
{
    if (!console->titles.count) /* the header announces only the first row's */
        read_named_counters(console, row, first);
    for (size_t i = 0; first + console->titles.count <= console->words.count && i < console->titles.count; i++)
        add_counter(row, console->titles.items[i], console->words.items[first + i]);
}

static bool is_time_unit(const char *word)
{
    return !strcmp(word, "ns") || !strcmp(word, "us") || !strcmp(word, "ms") || !strcmp(word, "s");
}

static bool read_times(struct console *console, const char *line, size_t at)
{
    char **word = console->words.items + at;
    double real_time, cpu_time, iterations;
    if (!is_time_unit(word[1]) || strcmp(word[1], word[3]) != 0 || !is_all_digits(word[4]) ||
        !parse_number(word[0], &real_time) || !parse_number(word[2], &cpu_time) || !parse_number(word[4], &iterations))
        return false;
    struct json_object *row = add_row(console, line, at);
    set_member_number(row, "real_time", real_time);
    set_member_number(row, "cpu_time", cpu_time);
    set_member_text(row, "time_unit", word[1]);
    set_member_number(row, "iterations", iterations);
    read_counters(console, row, at + 5);
    return true;
}

/* A version that prints NAME_cv counts the repetitions as the iterations of NAME_mean, three rows above. */
static void note_variation_row(struct console *console)
{
    struct json_object *mean = element(console->rows, element_count(console->rows) - 3);
    if (member_text(mean, "name") && has_suffix(member_text(mean, "name"), "_mean"))
        set_member_number(mean, "repetitions", member_number(mean, "iterations"));
}

/* Without its line break, "items=1.5" may have been "items=1.5k". Only a rate shows its end. */
static bool has_cut_counter(const struct console *console, size_t first)
{
    const struct words *words = &console->words;
    return console->input->line_is_unended && console->import->sink &&
           (console->has_named_counters || console->titles.count) && first < words->count &&
           !has_suffix(words->items[words->count - 1], "/s");
}

static bool read_row(struct console *console, const char *line, struct error *err)
{
    words_split(&console->words, line);
    char **words = console->words.items;
    size_t count = console->words.count, time_units = 0;
    for (size_t i = 1; i < count; i++) {
        bool has_failed = strcmp(words[i], "ERROR") == 0 && i + 1 < count && strcmp(words[i + 1], "OCCURRED:") == 0;
        if (has_failed || strcmp(words[i], "SKIPPED:") == 0) {
            struct json_object *row = add_row(console, line, i);
            const char *message = strchr(line + (words[i] - console->words.copy.data), ':') + 1;
            json_object_object_add(row, has_failed ? "error_occurred" : "skipped", json_object_new_boolean(true));
            set_member_text(row, has_failed ? "error_message" : "skip_message", skip_blanks(message));
            return true;
        }
        if (i + 1 < count && has_suffix(words[i - 1], "_cv") && strcmp(words[i + 1], "%") == 0)
            note_variation_row(console);
        if (i + 4 < count && read_times(console, line, i))
            return !has_cut_counter(console, i + 5) || error_cut_off(err);
        time_units += is_time_unit(words[i]) && is_digit(*words[i - 1]);
    }
    bool is_fence = after_prefix(line, "```");
    if (console->input->line_is_unended && count && console->import->sink && !is_fence && (time_units || count <= 2))
        return error_cut_off(err);
    return time_units < 2 || !strstr(line, "s   ") ||
           error_input(err, "this row of Google Benchmark is damaged: %.200s", line);
}

void google_begin_output(struct import *import, const char *executable)
{
    const char *slash = executable ? strrchr(executable, '/') : NULL, *program = slash ? slash + 1 : executable;
    import_begin_output(import, executable, program);
}

/* The date, "Running ./bench" and "Run on (8 X 3000 MHz CPU s)". */
static void read_context(void *context, const char *line)
{
    struct console *console = context;
    const char *count = after_prefix(line, "Run on ("), *program = after_prefix(line, "Running ");
    if (count && count_digits(count) < 8) {
        import_machine(console->import, NULL, strtol(count, NULL, 10));
        replace_text(&console->next_program, console->announced_program);
        console->has_new_context = true;
    } else if (!console->has_table && count_digits(line) == 4 && line[4] == '-') {
        import_date(console->import, line);
    }
    replace_text(&console->announced_program, program);
}

/* Keeps the last rows back. */
static bool pass_rows_on(struct console *console, size_t kept, struct error *err)
{
    struct json_object *batch = console->rows;
    size_t count = element_count(batch) - kept;
    console->rows = allocated(json_object_new_array());
    for (size_t i = 0; i < kept; i++)
        json_object_array_add(console->rows, json_object_get(element(batch, count + i)));
    if (kept)
        json_object_array_del_idx(batch, count, kept);
    bool ok = console->take(console->context, batch, err);
    json_object_put(batch);
    return ok;
}

/* One program prints its header again when its counters change, so only a new context starts another output. */
static bool begin_table(struct console *console, struct error *err)
{
    if (console->has_table && !console->has_new_context)
        return true;
    if (!pass_rows_on(console, 0, err))
        return false;
    google_begin_output(console->import, console->next_program);
    console->has_table = true;
    console->has_new_context = false;
    return true;
}

/* Whether there are many rows, and the last is neither a repetition nor a statistic of those before it. */
static bool has_full_batch(const struct console *console)
{
    enum { BATCH_ROWS = 1024, MOST_STATISTICS = 32 };
    size_t count = element_count(console->rows);
    if (count < BATCH_ROWS)
        return false;
    const char *last = member_text(element(console->rows, count - 1), "name");
    for (size_t i = count - MOST_STATISTICS; i < count - 1; i++) {
        const char *name = member_text(element(console->rows, i), "name");
        if (has_suffix(name, "_mean") && strncmp(name, last, strlen(name) - strlen("mean")) == 0)
            return false;
    }
    const char *rest = after_prefix(last, member_text(element(console->rows, count - 2), "name"));
    return !same_text(rest, "") && !same_text(rest, "_mean");
}

static bool read_csv_row(void *context, struct json_object *row, struct error *err)
{
    struct console *console = context;
    if (!begin_table(console, err))
        return false;
    const char *name = member_text(row, "name");
    /* Only a time has a unit: a coefficient of variation or a fitted complexity has none. */
    bool has_failed = same_text(member_text(row, "error_occurred"), "true");
    if (name && has_suffix(name, "_cv") && !member(row, "time_unit"))
        note_variation_row(console);
    if (!has_failed && (!member(row, "iterations") || (name && has_suffix(name, "_cv"))))
        return true;
    FOR_EACH_MEMBER (entry, row) {
        bool is_text =
            name_index((const char *[]){"name", "time_unit", "label", "error_occurred", "error_message", NULL},
                       entry_key(entry), -1) >= 0;
        if (!is_text && !csv_make_number(row, entry_key(entry), err))
            return false;
    }
    json_object_object_add(row, "error_occurred", json_object_new_boolean(has_failed));
    json_object_array_add(console->rows, json_object_get(row));
    return true;
}

static bool read_line(struct console *console, const char *line, struct error *err)
{
    if (has_full_batch(console) && !pass_rows_on(console, 1, err))
        return false;
    read_context(console, line);
    if (!is_header(line))
        return !console->has_table || read_row(console, line, err) || input_blame_line(console->input, err);
    read_titles(console, line);
    return begin_table(console, err);
}

bool google_console_read(struct import *import, struct input *input, google_row_taker *take, void *context,
                         struct error *err)
{
    struct console console = {import, input, allocated(json_object_new_array()), .take = take, .context = context};
    bool ok = true;
    while (ok && input_next_line(input))
        ok = read_line(&console, input->line.data, err);
    if (ok && !console.has_table) {
        input_seek(input, (struct input_place){0});
        ok = csv_read_export(
            import, &(struct csv_export){csv_titles, read_csv_row, read_context, &console, FIXED_COLUMNS}, input, err);
    }
    ok = ok && pass_rows_on(&console, 0, err);
    json_object_put(console.rows);
    words_free(&console.words);
    strings_free(&console.titles);
    free(console.announced_program);
    free(console.next_program);
    return ok;
}
