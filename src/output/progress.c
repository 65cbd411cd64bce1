#include "output/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/escape.h"

#define BAR_WIDTH 20
#define REDRAW_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static void add_time_left(struct buffer *line, double seconds)
{
    long whole = lround(ceil(seconds));
    if (whole >= 3600)
        buffer_printf(line, "  %ld h %ld min left", whole / 3600, whole / 60 % 60);
    else if (whole >= 60)
        buffer_printf(line, "  %ld min %ld s left", whole / 60, whole % 60);
    else
        buffer_printf(line, "  %ld s left", whole);
}

/* A line that wrapped could not be erased. */
static void cut_to_terminal(struct buffer *line)
{
    struct winsize size = {0};
    size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    size_t end = 0;
    for (size_t column = 1; column < columns && end < line->length; column++)
        end += utf8_length(line->data + end, line->length - end);
    buffer_set_length(line, end);
}

void progress_draw(struct progress *progress, size_t done, size_t planned, double elapsed, double seconds_left)
{
    double now = steady_seconds();
    if (now - progress->drawn < REDRAW_SECONDS)
        return;
    progress->drawn = now;
    if (progress->refresh)
        progress->refresh(progress->context);
    bool open_ended = progress->expected_seconds > 0;
    double left = open_ended ? fmax(progress->expected_seconds - elapsed, seconds_left) : seconds_left;
    double share = done && elapsed + left > 0 ? elapsed / (elapsed + left) : 0;

    struct buffer line = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        buffer_add_text(&line, i < share * BAR_WIDTH ? "█" : "░");
    buffer_printf(&line, "  %zu", done);
    if (!open_ended)
        buffer_printf(&line, "/%zu", planned);
    if (done)
        add_time_left(&line, left);
    else if (elapsed >= 1)
        buffer_printf(&line, "  %.0f s so far", elapsed);
    buffer_add_text(&line, "  ");
    escape_terminal(&line, progress->note);
    cut_to_terminal(&line);
    fprintf(stderr, ERASE_LINE "%s", line.data);
    buffer_free(&line);
}

bool progress_can_be_drawn(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void progress_clear(struct progress *progress)
{
    if (progress->drawn > 0)
        fputs(ERASE_LINE, stderr);
    progress->drawn = 0;
}
