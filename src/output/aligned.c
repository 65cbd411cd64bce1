#include "output/aligned.h"

#include <libsmartcols.h>
#include <sys/param.h>
#include <unistd.h>
#include <wchar.h>

#include "base/escape.h"
#include "base/memory.h"

enum { ROWS_ALIGNED_TOGETHER = 5000, NARROWEST_SHRUNK = 13 };

struct aligned {
    FILE *out;
    struct libscols_table *text;
    struct libscols_line *line;
    size_t next_column;
    bool has_titles;
};

static char *safe_on_terminal(const char *text)
{
    struct buffer safe = {0};
    escape_terminal(&safe, text);
    return buffer_take(&safe);
}

struct aligned *aligned_open(FILE *out)
{
    struct aligned *aligned = xcalloc(1, sizeof *aligned);
    aligned->out = out;
    aligned->text = allocated(scols_new_table());
    scols_table_set_stream(aligned->text, out);
    scols_table_set_column_separator(aligned->text, "  ");
    scols_table_enable_noencoding(aligned->text, 1);
    scols_table_enable_colors(aligned->text, 1);
    /* The library's own way to fit a terminal hides whole columns. */
    scols_table_set_termforce(aligned->text, SCOLS_TERMFORCE_NEVER);
    return aligned;
}

void aligned_add_column(struct aligned *aligned, const char *title, bool right, bool shrinks)
{
    char *safe = safe_on_terminal(title);
    int flags = (right ? SCOLS_FL_RIGHT : 0) | (shrinks ? SCOLS_FL_TRUNC : 0);
    struct libscols_column *column = allocated(scols_table_new_column(aligned->text, safe, 0, flags));
    scols_cell_set_color(scols_column_get_header(column), style_sequence(aligned->out, STYLE_FAINT));
    /* Columns without titles have no header, rather than an empty line. */
    aligned->has_titles = aligned->has_titles || *title;
    scols_table_enable_noheadings(aligned->text, !aligned->has_titles);
    free(safe);
}

/* Steps over one character of valid UTF-8, and returns how many cells it takes. */
static size_t skip_character(const char **text)
{
    wchar_t character = 0;
    int length = mbtowc(&character, *text, MB_CUR_MAX), cells = wcwidth(character);
    *text += MAX(length, 1);
    return length > 0 && cells >= 0 ? (size_t)cells : 1;
}

static size_t display_width(const char *text)
{
    size_t width = 0;
    while (text && *text)
        width += skip_character(&text);
    return width;
}

static size_t column_width(struct libscols_table *text, size_t column)
{
    size_t width = display_width(scols_cell_get_data(scols_column_get_header(scols_table_get_column(text, column))));
    struct libscols_iter *lines = allocated(scols_new_iter(SCOLS_ITER_FORWARD));
    for (struct libscols_line *line; scols_table_next_line(text, lines, &line) == 0;)
        width = MAX(width, display_width(scols_cell_get_data(scols_line_get_cell(line, column))));
    scols_free_iter(lines);
    return width;
}

/* Cuts from the middle, as names often differ only at their ends. */
static void shorten_column(struct libscols_table *text, size_t column, size_t width)
{
    struct libscols_iter *lines = allocated(scols_new_iter(SCOLS_ITER_FORWARD));
    for (struct libscols_line *line; scols_table_next_line(text, lines, &line) == 0;) {
        const char *whole = scols_cell_get_data(scols_line_get_cell(line, column));
        if (display_width(whole) <= width)
            continue;
        const char *head_end = whole, *tail = whole;
        size_t head = 0;
        while (head < (width - 1) / 2)
            head += skip_character(&head_end);
        for (size_t rest = display_width(whole); head + 1 + rest > width;)
            rest -= skip_character(&tail);
        scols_line_refer_data(line, column, xasprintf("%.*s…%s", (int)(head_end - whole), whole, tail));
    }
    scols_free_iter(lines);
}

static void fit_to_terminal(struct libscols_table *text)
{
    size_t count = scols_table_get_ncols(text), total = 0;
    for (size_t i = 0; i < count; i++)
        total += column_width(text, i) + (i ? 2 : 0);
    size_t excess = total - MIN(total, scols_table_get_termwidth(text));
    for (size_t i = count; excess && i-- > 0;) {
        size_t width = column_width(text, i);
        if (!scols_column_is_trunc(scols_table_get_column(text, i)) || width <= NARROWEST_SHRUNK)
            continue;
        size_t cut = MIN(excess, width - NARROWEST_SHRUNK);
        shorten_column(text, i, width - cut);
        excess -= cut;
    }
}

static void print_rows(struct aligned *aligned)
{
    if (!scols_table_get_nlines(aligned->text))
        return;
    if (isatty(fileno(aligned->out)))
        fit_to_terminal(aligned->text);
    scols_print_table(aligned->text);
    scols_table_remove_lines(aligned->text);
}

void aligned_add_cell(struct aligned *aligned, const char *text, enum style style)
{
    if (aligned->next_column == 0) {
        if (scols_table_get_nlines(aligned->text) == ROWS_ALIGNED_TOGETHER)
            print_rows(aligned);
        aligned->line = allocated(scols_table_new_line(aligned->text, NULL));
    }
    struct libscols_cell *cell = scols_line_get_cell(aligned->line, aligned->next_column);
    scols_cell_refer_data(cell, safe_on_terminal(text));
    scols_cell_set_color(cell, style_sequence(aligned->out, style));
    aligned->next_column = (aligned->next_column + 1) % scols_table_get_ncols(aligned->text);
}

void aligned_close(struct aligned *aligned)
{
    print_rows(aligned);
    scols_unref_table(aligned->text);
    free(aligned);
}
