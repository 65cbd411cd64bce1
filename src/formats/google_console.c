#include "formats/google_console.h"

#include <math.h>

#include "base/number.h"
#include "formats/text.h"

struct console {
    struct import *import;
    struct input *input;
    struct json_object *rows;
    struct words words;
    struct strings titles;
    bool has_table, has_named_counters;
};

bool google_console_recognises(const char *line, size_t number)
{
    (void)number;
    const char *const titles[] = {"Benchmark", "Time", "CPU", "Iterations"};
    for (size_t i = 0; line && i < COUNT_OF(titles); i++)
        line = after_prefix(skip_blanks(line), titles[i]);
    return line != NULL;
}

static void set_text(struct json_object *row, const char *key, const char *text)
{
    json_object_object_add(row, key, allocated(json_object_new_string(text)));
}

static void set_number(struct json_object *row, const char *key, double value)
{
    json_object_object_add(row, key, allocated(json_object_new_double(value)));
}

/* The name is all that stands before this word. */
static struct json_object *add_row(struct console *console, const char *line, size_t word)
{
    struct json_object *row = allocated(json_object_new_object());
    char *name = xstrndup(line, console->words.items[word] - console->words.copy.data);
    set_text(row, "name", trim(name));
    free(name);
    json_object_array_add(console->rows, row);
    return row;
}

/* "1.5k", "2.3Gi/s", "12.5us" for an inverted rate, "0.50%". */
static bool read_counter(const char *name, const char *text, double *value)
{
    static const char large[] = "kMGTPEZY", small[] = "munpfazy";
    char *end;
    *value = strtod(text, &end);
    if (end == text)
        return false;
    const char *prefix = *end ? strchr(large, *end == 'K' ? 'k' : *end) : NULL;
    if (prefix) {
        /* Before version 1.8.3 nothing showed that bytes_per_second goes by 1024. */
        bool is_binary = end[1] == 'i' || strcmp(name, "bytes_per_second") == 0;
        *value *= pow(is_binary ? 1024 : 1000, (double)(prefix - large + 1));
        end += 1 + (end[1] == 'i');
    } else if (*end && (prefix = strchr(small, *end))) {
        *value /= pow(1000, (double)(prefix - small + 1));
        end++;
    }
    return !*end || !strcmp(end, "/s") || !strcmp(end, "s") || !strcmp(end, "%");
}

/* With --benchmark_counters_tabular the titles name the counters. Each may have spaces, and is padded to ten. */
static void read_titles(struct console *console, const char *line)
{
    enum { WIDTH = 10 };
    const char *titles = strstr(line, "Iterations") + strlen("Iterations");
    console->has_table = true;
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
        set_number(row, name, value);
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
    if (console->has_named_counters)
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
    set_number(row, "real_time", real_time);
    set_number(row, "cpu_time", cpu_time);
    set_text(row, "time_unit", word[1]);
    set_number(row, "iterations", iterations);
    read_counters(console, row, at + 5);
    return true;
}

/* A version that prints NAME_cv counts the repetitions as the iterations of NAME_mean, three rows above. */
static void note_variation_row(struct console *console)
{
    struct json_object *mean = element(console->rows, element_count(console->rows) - 3);
    if (mean && has_suffix(member_text(mean, "name"), "_mean"))
        set_number(mean, "repetitions", member_number(mean, "iterations"));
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
            set_text(row, has_failed ? "error_message" : "skip_message", skip_blanks(message));
            return true;
        }
        if (i + 1 < count && has_suffix(words[i - 1], "_cv") && strcmp(words[i + 1], "%") == 0)
            note_variation_row(console);
        if (i + 4 < count && read_times(console, line, i))
            return !has_cut_counter(console, i + 5) || error_cut_off(err);
        time_units += is_time_unit(words[i]) && is_digit(*words[i - 1]);
    }
    if (console->input->line_is_unended && count && console->import->sink && (time_units || count <= 2))
        return error_cut_off(err);
    return time_units < 2 || !strstr(line, "s   ") ||
           error_input(err, "this row of Google Benchmark is damaged: %.200s", line);
}

/* "Run on (8 X 3000 MHz CPU s)", under the date. */
static void read_context(struct import *import, const char *line)
{
    const char *count = after_prefix(line, "Run on (");
    if (count && count_digits(count) < 8)
        import_machine(import, NULL, strtol(count, NULL, 10));
    else if (count_digits(line) == 4 && line[4] == '-')
        import_date(import, line);
}

static bool has_full_batch(const struct console *console, const char *next_line)
{
    enum { BATCH_ROWS = 1024, MOST_STATISTICS = 32 };
    size_t count = element_count(console->rows);
    if (count < BATCH_ROWS || strstr(next_line, "_mean "))
        return count >= BATCH_ROWS;
    for (size_t i = count - MOST_STATISTICS; i < count; i++) {
        if (has_suffix(member_text(element(console->rows, i), "name"), "_mean"))
            return false;
    }
    return true;
}

bool google_console_read(struct import *import, struct input *input,
                         bool (*take)(void *context, struct json_object *rows, struct error *err), void *context,
                         struct error *err)
{
    struct console console = {.import = import, .input = input, .rows = allocated(json_object_new_array())};
    bool ok = true;
    while (ok && input_next_line(input)) {
        const char *line = input->line.data;
        if (has_full_batch(&console, line)) {
            ok = take(context, console.rows, err);
            json_object_array_del_idx(console.rows, 0, element_count(console.rows));
        }
        if (google_console_recognises(line, 0))
            read_titles(&console, line);
        else if (console.has_table)
            ok = ok && (read_row(&console, line, err) || input_blame_line(input, err));
        else
            read_context(import, line);
    }
    ok = ok && take(context, console.rows, err);
    json_object_put(console.rows);
    words_free(&console.words);
    strings_free(&console.titles);
    return ok;
}
