#include "formats/input.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/database_guard.h"
#include "formats/text.h"

enum { BLOCK_SIZE = 1 << 17, PEEK_SIZE = 4096 };

bool input_open(struct input *input, const char *path, struct error *err)
{
    *input = (struct input){.path = path};
    input->descriptor = open_users_file(path, 0, err);
    if (input->descriptor < 0)
        return false;
    if (lseek(input->descriptor, 0, SEEK_CUR) != 0 && !(input->spool = tmpfile()))
        return error_system(err, "cannot make a temporary file: %s", strerror(errno));
    return true;
}

void input_from_memory(struct input *input, const char *text, size_t length)
{
    *input = (struct input){.descriptor = -1, .memory = text, .size = length};
}

void input_close(struct input *input)
{
    if (input->descriptor >= 0)
        close(input->descriptor);
    if (input->spool)
        fclose(input->spool);
    buffer_free(&input->line);
    buffer_free(&input->window);
}

bool input_replace(struct input *input, FILE *content, struct error *err)
{
    int descriptor = fflush(content) == 0 && !ferror(content) ? fcntl(fileno(content), F_DUPFD_CLOEXEC, 0) : -1;
    if (descriptor < 0)
        return error_system(err, "cannot write a temporary file: %s", strerror(errno));
    input_close(input);
    *input = (struct input){.path = input->path, .descriptor = descriptor};
    return true;
}

static size_t read_memory(const struct input *input, char *block, uint64_t offset)
{
    size_t length = input->size - offset < BLOCK_SIZE ? input->size - offset : BLOCK_SIZE;
    for (size_t i = 0; i < length; i++)
        block[i] = (char)(input->memory[offset + i] ? input->memory[offset + i] : ' ');
    return length;
}

static ssize_t read_pipe(struct input *input, char *block)
{
    ssize_t length = input->pipe_has_ended ? 0 : TEMP_FAILURE_RETRY(read(input->descriptor, block, BLOCK_SIZE));
    input->pipe_has_ended = length <= 0;
    if (length <= 0)
        return length;
    input->size += length;
    return fwrite(block, 1, length, input->spool) == (size_t)length && fflush(input->spool) == 0 ? length : -1;
}

/* Adds a block to the window, and drops what was passed. */
static bool fill(struct input *input)
{
    if (input->has_failed || input->window_is_last)
        return false;
    struct buffer *window = &input->window;
    if (input->at) {
        memmove(window->data, window->data + input->at, window->length - input->at);
        window->length -= input->at;
        input->window_offset += input->at;
        input->at = 0;
    }
    char *block = buffer_reserve(window, BLOCK_SIZE);
    uint64_t offset = input->window_offset + window->length;
    ssize_t length;
    if (input->descriptor < 0)
        length = (ssize_t)read_memory(input, block, offset);
    else if (input->spool && offset == input->size)
        length = read_pipe(input, block);
    else
        length = pread(input->spool ? fileno(input->spool) : input->descriptor, block, BLOCK_SIZE, (off_t)offset);
    if (length < 0) {
        input->has_failed = true;
        error_set(&input->failure, errno == EISDIR ? EXIT_BAD_INPUT : EXIT_SYSTEM, "cannot read: %s", strerror(errno));
        length = 0;
    }
    buffer_set_length(window, window->length + length);
    input->window_is_last = !length;
    return length > 0;
}

size_t input_peek(struct input *input, const char **bytes)
{
    while (input->window.length - input->at < PEEK_SIZE && fill(input))
        continue;
    if (!input->window_offset && !input->at && after_prefix(buffer_text(&input->window), BYTE_ORDER_MARK))
        input->at = strlen(BYTE_ORDER_MARK);
    *bytes = buffer_text(&input->window) + input->at;
    return input->has_failed ? 0 : input->window.length - input->at;
}

void input_skip(struct input *input, size_t length)
{
    const char *bytes = buffer_text(&input->window) + input->at;
    size_t breaks = 0;
    for (size_t i = 0; i < length; i++)
        breaks += bytes[i] <= '\r' && (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] && bytes[i + 1] != '\n'));
    input->line_number += breaks;
    input->at += length;
}

struct input_place input_tell(const struct input *input)
{
    return (struct input_place){input->window_offset + input->at, input->line_number};
}

void input_seek(struct input *input, struct input_place place)
{
    input->line_number = place.line;
    if (place.offset >= input->window_offset && place.offset <= input->window_offset + input->window.length) {
        input->at = place.offset - input->window_offset;
        return;
    }
    input->window_offset = place.offset;
    input->at = 0;
    input->window_is_last = false;
    buffer_set_length(&input->window, 0);
}

size_t input_current_line(const struct input *input)
{
    return input->line_number + 1;
}

static void remove_colours(struct buffer *line)
{
    char *kept = line->data;
    for (const char *c = line->data; *c;) {
        size_t codes = c[0] == '\033' && c[1] == '[' ? 2 + strspn(c + 2, "0123456789;") : 0;
        if (codes && (c[codes] == 'm' || c[codes] == 'K'))
            c += codes + 1;
        else if (after_prefix(c, "\033(B"))
            c += 3;
        else
            *kept++ = *c++;
    }
    buffer_set_length(line, kept - line->data);
}

void clean_line(struct buffer *line)
{
    if (memchr(line->data, '\033', line->length))
        remove_colours(line);
    if (memchr(line->data, '\xa0', line->length))
        line->length = make_spaces_plain(line->data);
}

static bool refuse_line(struct input *input, const char *cause)
{
    input->has_failed = true;
    return error_input(&input->failure, "line %zu: %s", input_current_line(input), cause);
}

bool input_next_line(struct input *input)
{
    const char *start;
    size_t length = 0, available;
    do {
        start = buffer_text(&input->window) + input->at;
        available = input->window.length - input->at;
        length += strcspn(start + length, "\r\n");
        if (length > LINE_LIMIT)
            return refuse_line(input, "longer than the limit of 1 MiB for a line");
    } while (length + (start[length] == '\r') >= available && fill(input));
    start = buffer_text(&input->window) + input->at;
    if (input->has_failed || !available)
        return false;
    if (length < available && !start[length])
        return refuse_line(input, "a NUL byte: this is binary data, not text");
    input->line_is_unended = length == available;
    input->at += length + !input->line_is_unended + (start[length] == '\r' && start[length + 1] == '\n');
    input->line_number++;

    size_t mark = *start == *BYTE_ORDER_MARK && after_prefix(start, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    input->line.length = 0;
    buffer_add(&input->line, start + mark, length - mark);
    clean_line(&input->line);
    return true;
}

bool input_check(const struct input *input, struct error *err)
{
    if (input->has_failed)
        *err = input->failure;
    return !input->has_failed;
}

bool input_blame_line(const struct input *input, struct error *err)
{
    return err->status == EXIT_BAD_INPUT && error_prefix(err, "line %zu", input->line_number);
}

bool error_cut_off(struct error *err)
{
    return error_input(err, "the file is cut off in the middle of this line");
}
