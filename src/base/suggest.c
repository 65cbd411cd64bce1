/* The names nearest to a mistyped one. */
#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/names.h"

enum { LONGEST_COMPARED = 80, MOST_SUGGESTED = 3, MOST_LISTED = 24 };

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    unsigned char cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j) {
                bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
                best = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

char *nearest_names(const char *word, const struct strings *candidates)
{
    struct buffer nearest = {0};
    size_t best = strlen(word) / 3 + 1, found = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const char *name = candidates->items[i];
        size_t distance = edit_distance(word, name);
        if (strlen(word) >= 3 && strcasestr(name, word))
            distance = MIN(distance, 2);
        if (distance < best) {
            best = distance;
            found = 0;
            buffer_set_length(&nearest, 0);
        }
        if (distance == best && found < MOST_SUGGESTED)
            buffer_printf(&nearest, "%s%s", found++ ? " or " : "", name);
    }
    char *text = found ? xasprintf(" (did you mean %s?)", nearest.data) : NULL;
    buffer_free(&nearest);
    return text;
}

bool error_unknown_name(struct error *err, const char *what, const char *word, const struct strings *candidates)
{
    char *nearest = nearest_names(word, candidates);
    struct buffer all = {0};
    for (size_t i = 0; i < candidates->count && candidates->count <= MOST_LISTED; i++)
        buffer_printf(&all, "%s%s", i ? ", " : "; choose from ", candidates->items[i]);
    error_set(err, EXIT_BAD_INPUT, "unknown %s '%.200s'%s", what, word, nearest ? nearest : buffer_text(&all));
    free(nearest);
    buffer_free(&all);
    return false;
}
