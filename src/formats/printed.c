#include "formats/printed.h"

#include <ctype.h>

#include "base/number.h"
#include "formats/table/conventions.h"
#include "formats/text.h"

/* Of letters, "µ" and the "#/" of "#/sec". */
static size_t word_length(const char *text)
{
    size_t length = 0;
    for (;; length++) {
        if (after_prefix(text + length, "µ") || after_prefix(text + length, "μ"))
            length++;
        else if (!isalpha((unsigned char)text[length]) && !after_prefix(text + length, "#/") &&
                 !(text[length] == '/' && isalpha((unsigned char)text[length + 1])))
            return length;
    }
}

/* The "min" of "12 min: 3" and of "avg 12 min 3 max 40" names the next value. */
static bool is_minimum(const char *text, const char *number_end)
{
    const char *word = skip_blanks(number_end), *next = word + strlen("min");
    if (word == number_end || word_length(word) != strlen("min") || strncasecmp(word, "min", 3) != 0)
        return false;
    next = skip_blanks(next);
    bool is_label = *next == ':' || *next == '=';
    if (!is_digit(*skip_blanks(next + is_label)))
        return false;
    const char *line = memrchr(text, '\n', (size_t)(word - text));
    for (line = line ? line + 1 : text; !is_label && *line && *line != '\n'; line++)
        is_label = strncasecmp(line, "max", 3) == 0;
    return is_label;
}

/* Where the digits of the same value go on, as in "1,234", "1:30", "1e-5" and "2m 30s"; else NULL. */
static const char *next_digits(const char *text, const char *end)
{
    static const char *const long_times[] = {"d", "h", "hr", "m", "min", "mins", NULL};
    size_t separator = *end == ':' ? 1 : *end == ' ' ? 0 : group_separator_length(end);
    if (*end == 'e' || *end == 'E')
        separator = 1 + (end[1] == '-' || end[1] == '+');
    if (is_digit(end[separator]))
        return end + separator;
    const char *word = end + (*end == ' '), *next = word + word_length(word);
    char *unit = xstrndup(word, (size_t)(next - word));
    bool is_long = name_index(long_times, unit, -1) >= 0 && !same_text(unit, "M") && !is_minimum(text, end);
    struct unit parsed = unit_parse(unit);
    free(unit);
    next += is_long && *next == ' ';
    return (is_long || (word == end && unit_is_time(&parsed))) && is_digit(*next) ? next : NULL;
}

static bool starts_inside_number(const struct matched_group *group, const char *number)
{
    enum { LONGEST_JOINT = 8 };
    size_t before = (size_t)(number - group->text);
    if (!before || (group->starts_field && number == group->start))
        return false;
    bool follows_word = before > 1 && (isalnum((unsigned char)number[-2]) || number[-2] == number[-1]);
    if ((number[-1] == '-' || number[-1] == '.') && !follows_word)
        return true;
    const char *digits = number + (*number && strchr("+-.", *number));
    for (size_t back = 0; back < before && back <= LONGEST_JOINT; back++) {
        if (is_digit((number - back)[-1]))
            return next_digits(group->text, number - back) == digits;
    }
    return false;
}

static bool refuse_part(const struct matched_group *group, const char *number, const char *side, struct error *err)
{
    const char *start = number, *end = group->end + strcspn(group->end, BLANKS "\n");
    while (start > group->text && !isspace((unsigned char)start[-1]) && number - start < 20)
        start--;
    return error_input(err,
                       "the group %s inside the number in '%.*s'; take all of it, as (\\S+) does, or if these are two "
                       "numbers, write the comma or colon between them next to the group",
                       side, (int)(end - start < 80 ? end - start : 80), start);
}

/* The words of the unit that starts the text: "ms", "k ops/s" or "MB per second". */
static size_t unit_length(const char *text)
{
    size_t length = word_length(text);
    if (length && length == si_prefix_parse(text).length && text[length] == ' ') {
        size_t longer = length + 1 + word_length(text + length + 1);
        char *both = xstrndup(text, longer);
        length = unit_parse(both).multiple.length ? longer : length;
        free(both);
    }
    if (length && after_prefix(text + length, " per ")) {
        size_t longer = length + strlen(" per ") + word_length(text + length + strlen(" per "));
        char *rate = xstrndup(text, longer);
        length = unit_parse(rate).is_known ? longer : length;
        free(rate);
    }
    return length;
}

/* A rate of things that may go by several names, as req/s and #/sec do. Mfoo/s could hide a multiple. */
static bool is_plain_rate(const struct unit *unit)
{
    char *amount = xstrndup(unit->base, strcspn(unit->base, "/"));
    bool is_plain = unit->direction == DIRECTION_HIGHER && !unit_parse(amount).is_known;
    free(amount);
    return is_plain && si_prefix_parse(unit->base).power <= 0;
}

static bool measures_the_same(const struct unit *a, const struct unit *b)
{
    return (a->is_known == b->is_known && strcasecmp(a->base, b->base) == 0) || (is_plain_rate(a) && is_plain_rate(b));
}

/* Gives the unit the printed one's scale, if they measure the same. An amount, as in wrk's "Transfer/sec: 6.33MB",
 * keeps the declared time. */
static bool take_scale(struct unit *unit, const char *declared, const char *printed)
{
    struct unit other = unit_parse(printed);
    if (!measures_the_same(unit, &other) && unit->direction == DIRECTION_HIGHER && !strchr(printed, '/')) {
        char *rate = xasprintf("%s%s", printed, strchr(declared, '/') ? strchr(declared, '/') : "/s");
        other = unit_parse(rate);
        free(rate);
        if (!same_text(unit->base, other.base))
            return false;
    }
    if (!measures_the_same(unit, &other))
        return false;
    unit->multiplier = other.multiplier;
    unit->divisor = other.divisor;
    unit->multiple = other.multiple;
    return true;
}

/* The printed multiple stands in for the declared unit's own: 512M is 512 MB, or 512 MiB if that was declared. */
static void take_multiple(struct unit *unit, struct si_prefix multiple)
{
    multiple.is_binary |= unit->multiple.is_binary;
    unit->multiplier = si_prefix_apply(multiple, unit->multiplier / si_prefix_apply(unit->multiple, 1));
    unit->multiple = multiple;
}

/* wrk and ApacheBench print KB, MB and Kbytes for powers of 1024. */
static bool is_in_line_of_binary_sizes(const struct matched_group *group)
{
    enum { REACH = 40 };
    static const char *const marks[] = {"Transfer/sec:", " requests in ", "[Kbytes/sec]"};
    const char *start = group->start;
    while (start > group->text && start[-1] != '\n' && group->start - start < REACH)
        start--;
    const char *end = group->start + strnlen(group->start, REACH), *line_end = memchr(start, '\n', end - start);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (memmem(start, (line_end ? line_end : end) - start, marks[i], strlen(marks[i])))
            return true;
    }
    return false;
}

/* "kb" and "Mb" could be bits or bytes. */
static bool is_doubtful_size(const char *word)
{
    char first[] = {(char)toupper((unsigned char)*word), '\0'};
    return si_prefix_parse(first).power > 0 &&
           (strcasecmp(word + 1, "b") == 0 || strcasecmp(word + 1, "ib") == 0 || strncasecmp(word + 1, "b/", 2) == 0);
}

enum word_place { WORD_IN_GROUP, WORD_ATTACHED, WORD_APART };

/* A word that is no unit is passed over, unless it is in the group, or attached to a number that has a unit. */
static bool read_unit(const char *word, enum word_place place, const char *declared, struct unit *unit,
                      struct error *err)
{
    if (same_text(word, "m") && unit_is_time(unit))
        word = "min";
    struct unit printed = unit_parse(word);
    struct si_prefix multiple = si_prefix_parse(word);
    const char *multiplied = word + multiple.length;
    if (!*word || (*declared && take_scale(unit, declared, word)))
        return true;
    if (!*declared && same_text(word, "%"))
        return true;
    if (!*declared && printed.is_known) {
        /* It may be memory in use, or what was sent each second. */
        printed.direction = unit_is_size(&printed) ? unit->direction : printed.direction;
        *unit = printed;
        return true;
    }
    if (multiple.power > 0 && multiple.power <= 4 && (!*multiplied || same_text(multiplied, unit->base))) {
        take_multiple(unit, multiple);
        return *multiplied || place == WORD_IN_GROUP ||
               error_input(err, "'%.80s' follows the number; put it inside the group", word);
    }
    bool is_unit = printed.is_known || place == WORD_IN_GROUP || is_doubtful_size(word) ||
                   (place == WORD_ATTACHED && unit->is_known);
    return !is_unit || error_input(err, "'%.80s' after the number is not a unit of this metric", word);
}

/* "1m30.5s", as a shell's `time` prints it. */
static bool read_duration(const char *text, const char *declared, struct unit *unit, double *seconds)
{
    struct buffer plain = {0};
    for (; *text; text++) {
        if (*text != ' ')
            buffer_add_char(&plain, *text);
    }
    bool ok = (!*declared || unit_is_time(unit)) && parse_duration(buffer_text(&plain), seconds);
    buffer_free(&plain);
    if (ok)
        *unit = unit_parse("s");
    return ok;
}

static bool read_number(const struct matched_group *group, char *copy, const char *number, const char *declared,
                        char decimal_mark, struct unit *unit, double *value, struct error *err)
{
    const struct conventions conventions = {.shows_dot = decimal_mark == '.', .shows_comma = decimal_mark == ','};
    size_t point = strspn(copy, "+-") + 1;
    point = copy[point - 1] == '.' ? point : 0; /* ".5" */
    size_t length = number_length(copy + point) ? point + number_length(copy + point) : 0;
    if (!length)
        return error_input(err, "'%.80s' is not a number", copy);
    if (starts_inside_number(group, number))
        return refuse_part(group, number, "starts", err);
    const char *end = number + length, *last_part = NULL;
    for (const char *at = end; !(group->ends_field && at == group->end) && (at = next_digits(group->text, at));
         at += count_digits(at))
        last_part = at;
    if (last_part && (last_part >= group->end || word_length(group->end)))
        return refuse_part(group, number, "ends", err);
    if (last_part)
        return read_duration(copy, declared, unit, value) ||
               error_input(err, "'%.80s' is neither a number nor a time with a unit for each part", copy);
    const char *start = skip_blanks(end);
    start += *start == '[' || *start == '(';
    size_t letters = *start == '%' ? 1 : is_minimum(group->text, end) ? 0 : unit_length(start);
    for (const char *c = start + letters; c < group->end; c++) {
        if (isalnum((unsigned char)*c))
            return error_input(err, "'%.80s' is not a number and its unit", copy);
    }
    copy[length] = '\0';
    char *word = xstrndup(start, letters);
    enum word_place place = start < group->end ? WORD_IN_GROUP : start == end ? WORD_ATTACHED : WORD_APART;
    bool ok = conventions_read_number(&conventions, copy, value, err) && read_unit(word, place, declared, unit, err);
    free(word);
    return ok;
}

bool read_printed_value(const struct matched_group *group, const char *metric, const char *declared, char decimal_mark,
                        struct quantity *quantity, double *value, struct error *err)
{
    char *copy = xstrndup(group->start, (size_t)(group->end - group->start)), *number = trim(copy);
    *quantity = *declared ? quantity_in(metric, declared) : quantity_of_counter(metric);
    struct unit *unit = &quantity->unit;
    bool declares_binary = unit->multiple.is_binary;
    bool ok = read_number(group, number, group->start + (number - copy), declared, decimal_mark, unit, value, err);
    bool is_of_bytes = same_text(unit->base, "B") || same_text(unit->base, "B/s");
    if (is_of_bytes && unit->multiple.power && (declares_binary || is_in_line_of_binary_sizes(group)))
        take_multiple(unit, (struct si_prefix){.power = unit->multiple.power, .is_binary = true});
    free(copy);
    return ok;
}
