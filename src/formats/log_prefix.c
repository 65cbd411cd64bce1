#include "formats/log_prefix.h"

#include <ctype.h>

#include "formats/text.h"

/* What follows text of this shape, in which 0 stands for a digit, 9 for a digit or a space, and a for a letter. Each of
 * these functions gives NULL where it does not match. */
static const char *after_shape(const char *text, const char *shape)
{
    for (; text && *shape; shape++, text++) {
        bool fits = *shape == '0'   ? is_digit(*text)
                    : *shape == '9' ? is_digit(*text) || *text == ' '
                    : *shape == 'a' ? isalpha((unsigned char)*text) != 0
                                    : *text == *shape;
        if (!fits)
            return NULL;
    }
    return text;
}

/* The shapes end with NULL. */
static const char *after_any_shape(const char *text, const char *const *shapes)
{
    const char *rest = NULL;
    while (!rest && *shapes)
        rest = after_shape(text, *shapes++);
    return rest;
}

static const char *after_space(const char *text)
{
    return !text ? NULL : *text == ' ' ? text + 1 : strchr("\r\n", *text) ? text : NULL;
}

/* TeamCity follows the time with "W:\t [Step 1/1] ", of which any part may be missing. */
static const char *after_teamcity_step(const char *text)
{
    const char *level_end = after_any_shape(text, (const char *[]){"a:", " :", ":", NULL});
    const char *step = level_end ? skip_blanks(level_end) : text, *end = step + strcspn(step, "]\r\n");
    return *step == '[' && *end == ']' && after_space(end + 1) ? after_space(end + 1) : level_end ? step : NULL;
}

/* "2024-05-17T09:30:00.1234567Z ", "[2024/05/17 09:30:00,123] ", "May 17 09:30:00 " or "09:30:00 ". GitLab adds the
 * stream, as "01O ". */
static const char *after_time_stamp(const char *text)
{
    static const char *const dates[] = {"0000-00-00T", "0000-00-00 ", "0000/00/00 ", "aaa 90 ", "", NULL};
    bool is_bracketed = *text == '[';
    const char *at = after_shape(after_any_shape(text + is_bracketed, dates), "00:00:00");
    if (!at)
        return NULL;
    at += strspn(at, "0123456789.,:+-Z");
    if (is_bracketed && *at++ != ']')
        return NULL;
    if (is_bracketed && after_teamcity_step(at))
        return after_teamcity_step(at);
    const char *stream_end = after_any_shape(at, (const char *[]){" 00O", " 00E", NULL});
    return after_space(stream_end ? stream_end : at);
}

/* `gh run view --log` puts the job and the step before the time. */
static const char *after_job_and_step(const char *text)
{
    for (int field = 0; field < 2; field++) {
        text += strcspn(text, "\t\r\n");
        if (*text++ != '\t')
            return NULL;
    }
    text = after_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
    return after_shape(text, "0000-00-00T") ? after_time_stamp(text) : NULL;
}

static const char *after_number(const char *text)
{
    return text && is_digit(*text) ? text + count_digits(text) : NULL;
}

static const char *after_buildkite_stamp(const char *text)
{
    return after_shape(after_number(after_prefix(text, "\033_bk;t=")), "\a");
}

/* "#8 12.34 ". */
static const char *after_docker_step(const char *text)
{
    const char *seconds = after_shape(after_number(after_prefix(text, "#")), " ");
    return after_space(after_number(after_shape(after_number(seconds), ".")));
}

/* As sbt and Maven write it. */
static const char *after_level(const char *text)
{
    static const char *const levels[] = {"[info]", "[warn]", "[warning]", "[error]", "[debug]", "[success]"};
    for (size_t i = 0; *text == '[' && i < COUNT_OF(levels); i++) {
        if (strncasecmp(text, levels[i], strlen(levels[i])) == 0)
            return after_space(text + strlen(levels[i]));
    }
    return NULL;
}

const char *after_log_stamps(const char *line, size_t indent)
{
    /* From the outermost. */
    static const char *(*const kinds[])(const char *) = {after_buildkite_stamp, after_job_and_step, after_time_stamp,
                                                         after_docker_step, after_level};
    const char *end = line;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *rest = kinds[i](end + (end > line && *end == ' ')); /* Jenkins's second space */
        end = rest ? rest : end;
    }
    for (; end > line && indent && *end == ' '; indent--)
        end++;
    return end;
}

size_t common_log_indent(struct input *input)
{
    size_t least = SIZE_MAX;
    input_seek(input, (struct input_place){0});
    while (least && input_next_line(input)) {
        const char *rest = after_log_stamps(input->line.data, 0);
        if (rest > input->line.data && *skip_blanks(rest) && strspn(rest, " ") < least)
            least = strspn(rest, " ");
    }
    input_seek(input, (struct input_place){0});
    return least;
}

const char *after_test_number(const char *line)
{
    return after_space(after_shape(after_number(line), ":"));
}

const char *without_log_prefix(const char *line, size_t indent)
{
    const char *rest = after_log_stamps(line, indent);
    return after_test_number(rest) ? after_test_number(rest) : rest;
}
