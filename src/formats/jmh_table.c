#include "formats/jmh_table.h"

#include "formats/csv_rows.h"
#include "formats/text.h"

#define PARAMETER_PREFIX "Param: "

static const char *const csv_titles[] = {"Benchmark", "Mode", "Threads", "Samples", "Score", "Unit", NULL};
static const char *const modes[] = {"thrpt", "avgt", "sample", "ss", NULL};

static bool is_text_header(const char *line)
{
    const char *const titles[] = {" Mode ", "Score ", "Error ", "Units"};
    line = after_prefix(skip_blanks(line), "Benchmark");
    for (size_t i = 0; line && i < COUNT_OF(titles); i++)
        line = strstr(line, titles[i]);
    return line != NULL;
}

bool jmh_table_recognises(const char *line, size_t number)
{
    (void)number;
    return is_text_header(line) || csv_header_separator(line, csv_titles);
}

static void copy_member(struct json_object *to, const char *key, struct json_object *from, const char *title)
{
    json_object_object_add(to, key, json_object_get(member(from, title)));
}

/* The row has the CSV's titles. "Name:gc.count" is a secondary metric of the result above it. */
static bool add_row(void *results, struct json_object *row, struct error *err)
{
    const char *name = member_text(row, "Benchmark"), *colon = name ? strchr(name, ':') : NULL;
    if (!csv_make_number(row, "Score", err))
        return false;
    struct json_object *score = allocated(json_object_new_object());
    struct json_object *above = element(results, element_count(results) - 1);
    copy_member(score, "score", row, "Score");
    copy_member(score, "scoreUnit", row, "Unit");
    copy_member(score, "samples", row, "Samples");
    const char *above_name = member_text(above, "benchmark");
    if (colon && above_name && after_prefix(name, above_name) == colon) {
        json_object_object_add(member(above, "secondaryMetrics"), colon + 1, score);
        return true;
    }
    struct json_object *result = allocated(json_object_new_object());
    copy_member(result, "benchmark", row, "Benchmark");
    copy_member(result, "mode", row, "Mode");
    copy_member(result, "threads", row, "Threads");
    json_object_object_add(result, "params", members_after_prefix(row, PARAMETER_PREFIX));
    json_object_object_add(result, "primaryMetric", score);
    json_object_object_add(result, "secondaryMetrics", allocated(json_object_new_object()));
    json_object_array_add(results, result);
    return true;
}

struct text_table {
    struct json_object *results;
    struct words titles, words;
};

static size_t end_of_word(const struct words *words, size_t index)
{
    return (size_t)(words->items[index] - words->copy.data) + strlen(words->items[index]);
}

/* A value may have spaces, and then only the alignment tells: each ends where its title does. */
static bool read_parameters(const struct text_table *table, size_t mode, struct json_object *row, struct error *err)
{
    const struct words *titles = &table->titles, *words = &table->words;
    size_t count = 0, at = 1;
    while (count + 1 < titles->count && *titles->items[count + 1] == '(')
        count++;
    for (size_t i = 1; i <= count; i++) {
        struct buffer value = {0};
        while (at < mode && (mode == count + 1 ? at == i : end_of_word(words, at) <= end_of_word(titles, i)))
            buffer_printf(&value, "%s%s", value.length ? " " : "", words->items[at++]);
        char *key = xasprintf(PARAMETER_PREFIX "%.*s", (int)strcspn(titles->items[i] + 1, ")"), titles->items[i] + 1);
        if (strcmp(buffer_text(&value), "N/A") != 0)
            set_member_text(row, key, buffer_text(&value));
        free(key);
        buffer_free(&value);
    }
    return at == mode || error_input(err, "the parameters of this row are not under their titles; use `-rf json`");
}

/* After the mode come [COUNT] SCORE [± ERROR] UNIT. A tiny score is only an order of magnitude, "≈ 10⁻⁴". */
static bool read_text_row(struct text_table *table, size_t mode, struct error *err)
{
    char **word = table->words.items + mode + 1;
    size_t count = table->words.count - mode - 1;
    const char *unit = word[--count];
    if (count >= 3 && !is_digit(*word[count - 2]) && !same_text(word[count - 2], "≈"))
        count -= 2;
    bool is_rough = count >= 2 && same_text(word[count - 2], "≈"), is_secondary = strchr(*table->words.items, ':');
    if (is_rough && !same_text(word[count - 1], "0"))
        return is_secondary || error_input(err, "this score is too small for its unit to show; use `-rf json`");
    if (count - is_rough > 2 || is_digit(*unit) || (!is_secondary && !strchr(unit, '/')))
        return error_input(err, "this row of JMH is damaged or cut off");
    struct json_object *row = allocated(json_object_new_object());
    set_member_text(row, "Benchmark", *table->words.items);
    set_member_text(row, "Mode", table->words.items[mode]);
    set_member_text(row, "Samples", count - is_rough == 2 ? word[0] : "");
    set_member_text(row, "Score", word[count - 1]);
    set_member_text(row, "Unit", unit);
    bool ok = read_parameters(table, mode, row, err) && add_row(table->results, row, err);
    json_object_put(row);
    return ok;
}

static bool read_text_line(struct text_table *table, const struct input *input, struct error *err)
{
    const struct words *words = &table->words;
    words_split(&table->words, input->line.data);
    for (size_t mode = words->count; mode-- > 1;) {
        if (name_index(modes, words->items[mode], -1) < 0)
            continue;
        if (mode + 2 < words->count && (is_digit(*words->items[mode + 1]) || same_text(words->items[mode + 1], "≈")))
            return read_text_row(table, mode, err);
        return !input->line_is_unended || error_cut_off(err);
    }
    return true;
}

bool jmh_table_read(struct import *import, struct input *input,
                    bool (*take)(struct import *import, struct json_object *results, struct error *err),
                    struct error *err)
{
    struct text_table table = {.results = allocated(json_object_new_array())};
    bool ok = true;
    while (ok && input_next_line(input)) {
        if (is_text_header(input->line.data)) {
            ok = take(import, table.results, err);
            json_object_array_del_idx(table.results, 0, element_count(table.results));
            words_split(&table.titles, input->line.data);
        } else if (table.titles.count) {
            ok = read_text_line(&table, input, err) || input_blame_line(input, err);
        }
    }
    if (!table.titles.count) {
        input_seek(input, (struct input_place){0});
        ok = ok &&
             csv_read_export(import, &(struct csv_export){csv_titles, add_row, .context = table.results}, input, err);
    }
    ok = ok && take(import, table.results, err);
    json_object_put(table.results);
    words_free(&table.titles);
    words_free(&table.words);
    return ok;
}
