#include "formats/wrappers.h"

#include <errno.h>
#define ZLIB_CONST
#include <zlib.h>

#include "formats/document.h"
#include "formats/log_prefix.h"
#include "formats/text.h"

#define INFLATED_LIMIT ((uint64_t)1 << 30)

typedef bool content_writer(struct input *input, FILE *content, void *context, struct error *err);

static bool unwrap(struct input *input, content_writer *write, void *context, struct error *err)
{
    FILE *content = tmpfile();
    if (!content)
        return error_system(err, "cannot make a temporary file: %s", strerror(errno));
    input_seek(input, (struct input_place){0});
    bool ok = write(input, content, context, err);
    ok = input_check(input, err) && ok && input_replace(input, content, err);
    fclose(content);
    return ok;
}

/* Several members, as `cat a.gz b.gz` gives, are one text. */
static bool write_inflated(struct input *input, FILE *content, void *context, struct error *err)
{
    (void)context;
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
    return !input_peek(input, &head) || !after_prefix(head, "\x1f\x8b") || unwrap(input, write_inflated, NULL, err);
}

static bool write_rest(struct input *input, FILE *content, void *context, struct error *err)
{
    (void)err;
    struct input_place place = {.offset = *(uint64_t *)context};
    const char *bytes;
    for (size_t length; input_seek(input, place), (length = input_peek(input, &bytes)); place.offset += length)
        fwrite(bytes, 1, length, content);
    return true;
}

bool remove_start(struct input *input, uint64_t offset, struct error *err)
{
    return !offset || unwrap(input, write_rest, &offset, err);
}

struct test_numbers {
    struct name_set numbers;
    ARRAY(size_t) outputs; /* the latest of each number */
};

/* A name starts another output, since ctest may have run twice. */
static struct buffer *output_of_test(struct test_outputs *tests, struct test_numbers *known, const char *digits,
                                     const char *name)
{
    char *number = xstrndup(digits, count_digits(digits));
    size_t index = name_set_add(&known->numbers, number);
    bool is_new = index == known->outputs.count;
    if (is_new)
        PUSH(known->outputs);
    if (is_new || name) {
        known->outputs.items[index] = tests->count;
        *PUSH(*tests) = (struct test_output){.name = name ? xstrdup(name) : xasprintf("test %s", number)};
    }
    free(number);
    return &tests->items[known->outputs.items[index]].text;
}

static bool write_without_prefixes(struct input *input, FILE *content, void *context, struct error *err)
{
    (void)err;
    struct test_numbers known = {0};
    for (size_t indent = common_log_indent(input); input_next_line(input);) {
        const char *line = after_log_stamps(input->line.data, indent), *end = input->line_is_unended ? "" : "\n";
        const char *started = after_prefix(skip_blanks(line), "Start "), *printed = after_test_number(line);
        if (started && after_test_number(skip_blanks(started)))
            output_of_test(context, &known, skip_blanks(started), after_test_number(skip_blanks(started)));
        if (printed)
            buffer_printf(output_of_test(context, &known, line, NULL), "%s%s", printed, end);
        fprintf(content, "%s%s", printed ? "" : line, end);
    }
    name_set_free(&known.numbers);
    free(known.outputs.items);
    return true;
}

bool remove_log_prefixes(struct input *input, struct test_outputs *tests, struct error *err)
{
    return unwrap(input, write_without_prefixes, tests, err);
}

void test_outputs_free(struct test_outputs *tests)
{
    for (size_t i = 0; i < tests->count; i++) {
        free(tests->items[i].name);
        buffer_free(&tests->items[i].text);
    }
    free(tests->items);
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
static bool write_go_output(struct input *input, FILE *content, void *context, struct error *err)
{
    (void)context;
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
    return unwrap(input, write_go_output, NULL, err);
}
