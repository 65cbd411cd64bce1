#include "output/style.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/secrets.h"

const char *style_sequence(FILE *out, enum style style)
{
    static const char *const sequences[] = {
        [STYLE_STRONG] = "\033[1m", [STYLE_FAINT] = "\033[2m",    [STYLE_GOOD] = "\033[1;32m",
        [STYLE_BAD] = "\033[1;31m", [STYLE_WARNING] = "\033[33m",
    };
    if (style == STYLE_PLAIN)
        return NULL;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    bool refused = (no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0);
    return !refused && isatty(fileno(out)) ? sequences[style] : NULL;
}

void add_markdown(struct buffer *out, enum style style, const char *text)
{
    /* Emphasis does not work next to a space. */
    bool bold = (style == STYLE_STRONG || style == STYLE_GOOD || style == STYLE_BAD) && *text && *text != ' ' &&
                text[strlen(text) - 1] != ' ';
    buffer_add_text(out, bold ? "**" : "");
    escape_markdown(out, text);
    buffer_add_text(out, bold ? "**" : "");
}

void print_styled(FILE *out, enum format format, enum style style, const char *text, ...)
{
    struct buffer piece = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, text);
    buffer_vprintf(&piece, text, arguments);
    va_end(arguments);
    const char *sequence = format == FORMAT_MARKDOWN ? NULL : style_sequence(out, style);
    if (format == FORMAT_MARKDOWN)
        add_markdown(&safe, style, buffer_text(&piece));
    else
        escape_terminal(&safe, buffer_text(&piece));
    fprintf(out, "%s%s%s", sequence ? sequence : "", buffer_text(&safe), sequence ? "\033[0m" : "");
    buffer_free(&safe);
    buffer_free(&piece);
}

static size_t terminal_width(FILE *out)
{
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : SIZE_MAX;
}

/* From this column on. */
static void print_words(FILE *out, enum format format, enum style style, const char *text, size_t column)
{
    size_t width = format == FORMAT_MARKDOWN ? SIZE_MAX : terminal_width(out);
    if (width == SIZE_MAX) {
        print_styled(out, format, style, "%s%s", column ? " " : "", text);
        return;
    }
    char *whole = masked(text);                        /* a secret is known by the words around it */
    const char *command = strstr(whole, ": benchdb "); /* folded, it could not be pasted */
    for (text = whole; *text;) {
        size_t length = command && text > command ? strlen(text) : strcspn(text, " ");
        bool fits = !column || column + 1 + length <= width;
        fputs(!column ? "" : fits ? " " : "\n  ", out);
        print_styled(out, format, style, "%.*s", (int)length, text);
        column = (fits ? column + (column > 0) : 2) + length;
        text += length + (text[length] == ' ');
    }
    free(whole);
}

void print_sentence(FILE *out, enum format format, enum style style, const char *text)
{
    print_words(out, format, style, text, 0);
}

void print_labelled(FILE *out, enum format format, enum style style, const char *label, const char *message)
{
    fputs(format == FORMAT_MARKDOWN ? "- " : "", out);
    print_styled(out, format, style, "%s:", label);
    print_words(out, format, STYLE_PLAIN, message, strlen(label) + 1);
    fputc('\n', out);
}

void print_caveat(FILE *out, enum format format, const char *kind, const char *message)
{
    print_labelled(out, format, STYLE_WARNING, kind, message);
}
