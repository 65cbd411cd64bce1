#include "formats/wrappers.h"

#include <errno.h>
#define ZLIB_CONST
#include <zlib.h>

#include "formats/document.h"
#include "formats/text.h"

#define INFLATED_LIMIT ((uint64_t)1 << 30)

typedef bool content_writer(struct input *input, FILE *content, struct error *err);

static bool unwrap(struct input *input, content_writer *write, struct error *err)
{
    FILE *content = tmpfile();
    if (!content)
        return error_system(err, "cannot make a temporary file: %s", strerror(errno));
    input_seek(input, (struct input_place){0});
    bool ok = write(input, content, err);
    ok = input_check(input, err) && ok && input_replace(input, content, err);
    fclose(content);
    return ok;
}

/* Several members, as `cat a.gz b.gz` gives, are one text. */
static bool write_inflated(struct input *input, FILE *content, struct error *err)
{
    enum { GZIP_HEADER = 16 };
    unsigned char block[1 << 16];
    z_stream stream = {0};
    uint64_t size = 0;
    const char *bytes;
    int state = inflateInit2(&stream, GZIP_HEADER + MAX_WBITS);
    while ((state == Z_OK || state == Z_STREAM_END) && size <= INFLATED_LIMIT && !ferror(content)) {
        size_t length = input_peek(input, &bytes);
        if (state == Z_STREAM_END && (!length || inflateReset(&stream) != Z_OK))
            break;
        stream.next_in = (const unsigned char *)bytes;
        stream.avail_in = (unsigned)length;
        stream.next_out = block;
        stream.avail_out = sizeof block;
        state = inflate(&stream, Z_NO_FLUSH);
        size += fwrite(block, 1, sizeof block - stream.avail_out, content);
        input_seek(input, (struct input_place){.offset = input_tell(input).offset + length - stream.avail_in});
    }
    bool ok = state == Z_STREAM_END || state == Z_OK ||
              error_input(err, "the gzip file is %s", state == Z_BUF_ERROR ? "cut off" : "damaged");
    inflateEnd(&stream);
    return ok && (size <= INFLATED_LIMIT ||
                  error_input(err, "its content is over the limit of 1 GiB for gzip; pipe it in with `zcat FILE`"));
}

bool remove_gzip(struct input *input, struct error *err)
{
    const char *head;
    return !input_peek(input, &head) || !after_prefix(head, "\x1f\x8b") || unwrap(input, write_inflated, err);
}

/* What follows text of this shape, in which 0 stands for any digit; else NULL. */
static const char *after_shape(const char *text, const char *shape)
{
    for (; *shape; shape++, text++) {
        if (*shape == '0' ? !is_digit(*text) : *text != *shape)
            return NULL;
    }
    return text;
}

/* "2024-05-17T09:30:00.1234567Z ", "[2024-05-17 09:30:00] " or "09:30:00 ". GitLab adds the stream, as "01O ". */
static const char *after_time_stamp(const char *text)
{
    bool is_bracketed = *text == '[';
    const char *date_end = after_shape(text + is_bracketed, "0000-00-00");
    const char *at = date_end && (*date_end == 'T' || *date_end == ' ') ? date_end + 1 : text + is_bracketed;
    if (!(at = after_shape(at, "00:00:00")))
        return NULL;
    at += strspn(at, "0123456789.:+-Z");
    if (is_bracketed && *at++ != ']')
        return NULL;
    if (after_shape(at, " 00O") || after_shape(at, " 00E"))
        at += strlen(" 00O");
    return *at == ' ' ? at + 1 : strchr("\r\n", *at) ? at : NULL;
}

/* `gh run view --log` puts the job and the step before the time. */
static const char *after_job_and_step(const char *text)
{
    for (int field = 0; field < 2; field++) {
        text += strcspn(text, "\t\r\n");
        if (*text++ != '\t')
            return NULL;
    }
    return after_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}

size_t log_prefix_length(const char *text)
{
    const char *at = after_time_stamp(text), *step_end = at ? NULL : after_job_and_step(text);
    if (step_end && after_shape(step_end, "0000-00-00T"))
        at = after_time_stamp(step_end);
    at = at ? at : text;
    const char *colon = at + count_digits(at);
    if (colon > at && *colon == ':' && strchr(" \r\n", colon[1]))
        at = colon + 1 + (colon[1] == ' ');
    return (size_t)(at - text);
}

static bool write_without_prefixes(struct input *input, FILE *content, struct error *err)
{
    (void)err;
    while (input_next_line(input))
        fprintf(content, "%s%s", input->line.data + log_prefix_length(input->line.data),
                input->line_is_unended ? "" : "\n");
    return true;
}

bool remove_log_prefixes(struct input *input, struct error *err)
{
    return unwrap(input, write_without_prefixes, err);
}

bool is_go_event(const char *text)
{
    if (!after_prefix(text, "{\""))
        return false;
    size_t length = strcspn(text, "\r\n");
    return memmem(text, length, "\"Action\"", strlen("\"Action\"")) &&
           memmem(text, length, "\"Package\"", strlen("\"Package\""));
}

/* One line of the test's output may come in several events. */
static bool write_go_output(struct input *input, FILE *content, struct error *err)
{
    while (input_next_line(input)) {
        const char *line = input->line.data;
        if (!after_prefix(line, "{\"")) {
            fprintf(content, "%s\n", line);
            continue;
        }
        struct json_object *event = json_tokener_parse(line);
        if (!event)
            return error_input(err, "line %zu: this event of `go test -json` is damaged or cut off",
                               input->line_number);
        if (member_text(event, "Output"))
            fputs(member_text(event, "Output"), content);
        json_object_put(event);
    }
    return true;
}

bool remove_go_events(struct input *input, struct error *err)
{
    return unwrap(input, write_go_output, err);
}
