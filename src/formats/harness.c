#include "formats/harness.h"

#include <string.h>

#include "formats/format.h"

const char *harness_recognise(const char *text, size_t length)
{
    struct input input;
    const char *title = NULL;
    input_from_memory(&input, text, length);
    while (!title && input_next_line(&input)) {
        const char *line = buffer_text(&input.line);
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

bool harness_read(const char *text, size_t length, struct benchmark *process, uint32_t execution, struct error *err)
{
    static const struct import_options options = {.direction = DIRECTION_NONE};
    struct import *import = import_begin(NULL, &options);
    struct input input;
    import->run = process->run;
    import->process = process;
    import->measured_execution = execution;
    input_from_memory(&input, text, length);
    bool ok = length ? read_formats(import, &input, err) : error_input(err, "it is empty, so it holds no results");
    input_close(&input);
    import_free(import);
    return ok;
}
