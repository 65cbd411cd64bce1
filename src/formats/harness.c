#include "formats/harness.h"

#include <string.h>

#include "formats/extract.h"
#include "formats/format.h"
#include "formats/wrappers.h"

const char *harness_recognise(const char *text, size_t length)
{
    struct input input;
    const char *title = NULL;
    input_from_memory(&input, text, length);
    while (!title && input_next_line(&input)) {
        const char *line = input.line.data + log_prefix_length(input.line.data);
        for (size_t i = 0; result_formats[i] && !title; i++) {
            const struct result_format *format = result_formats[i];
            if (format->is_harness && ((format->telltale && strstr(line, format->telltale)) ||
                                       (format->recognises_line && format->recognises_line(line, input.line_number))))
                title = format->title;
        }
    }
    input_close(&input);
    return title;
}

/* Closes the input. */
static bool read_input(struct input *input, struct strings extractions, struct benchmark *process, uint32_t execution,
                       struct error *err)
{
    const struct import_options options = {.direction = DIRECTION_NONE, .extractions = extractions};
    struct import *import = import_begin(NULL, &options);
    import->run = process->run;
    import->process = process;
    import->measured_execution = execution;
    bool ok = extractions.count ? extract_values(import, input, process, err) : read_formats(import, input, err);
    input_close(input);
    import_free(import);
    return ok;
}

bool harness_read(const char *text, size_t length, struct benchmark *process, uint32_t execution, struct error *err)
{
    struct input input;
    input_from_memory(&input, text, length);
    return length ? read_input(&input, (struct strings){0}, process, execution, err)
                  : error_input(err, "it is empty, so it holds no results");
}

bool harness_read_file(const char *path, struct benchmark *process, uint32_t execution, struct error *err)
{
    struct input input;
    if (input_open(&input, path, err) && remove_gzip(&input, err))
        return read_input(&input, (struct strings){0}, process, execution, err);
    input_close(&input);
    return false;
}

bool harness_extract(const char *text, size_t length, const struct strings *extractions, struct benchmark *process,
                     uint32_t execution, struct error *err)
{
    struct input input;
    input_from_memory(&input, text, length);
    return read_input(&input, *extractions, process, execution, err);
}
