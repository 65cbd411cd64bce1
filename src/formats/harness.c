#include "formats/harness.h"

#include <string.h>

#include "formats/extract.h"
#include "formats/format.h"
#include "formats/log_prefix.h"
#include "formats/wrappers.h"

const char *harness_recognise(const char *text, size_t length)
{
    struct input input;
    const char *title = NULL;
    input_from_memory(&input, text, length);
    while (!title && input_next_line(&input)) {
        const char *line = without_log_prefix(input.line.data, 1);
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

/* Text in memory or, with a path, a file from an offset. */
struct output {
    const char *text, *path;
    uint64_t length, offset;
};

static bool read_once(struct import *import, const struct output *output, struct benchmark *process, uint32_t execution,
                      struct error *err)
{
    import_restart(import, NULL);
    import->run = process->run;
    import->process = process;
    import->measured_execution = execution;
    namesakes_begin_file(&import->namesakes, "output");
    struct input input;
    input_from_memory(&input, output->text, output->length);
    bool ok = !output->path || (input_open(&input, output->path, err) && remove_start(&input, output->offset, err) &&
                                remove_gzip(&input, err));
    ok = ok && (import->options->extractions.count ? extract_values(import, &input, process, err)
                                                   : read_formats(import, &input, err));
    input_close(&input);
    return ok;
}

/* A measured run cannot take values back, so the names are settled on a run that is thrown away. */
static bool settle_names(struct import *import, const struct output *output, struct error *err)
{
    bool ok;
    do {
        struct sink *sink = sink_in_memory();
        ok = read_once(import, output, run_benchmark(sink_begin_run(sink), BENCHMARK_PROCESS, "trial"), 0, err);
        sink_free(sink);
    } while (ok && import_must_restart(import));
    return ok;
}

static bool read_output(const struct output *output, struct strings extractions, struct benchmark *process,
                        uint32_t execution, struct error *err)
{
    const struct import_options options = {.direction = DIRECTION_NONE, .extractions = extractions};
    struct import *import = import_begin(NULL, &options);
    bool ok =
        (extractions.count || settle_names(import, output, err)) && read_once(import, output, process, execution, err);
    import_free(import);
    return ok;
}

bool harness_read(const char *text, size_t length, struct benchmark *process, uint32_t execution, struct error *err)
{
    return length ? harness_extract(text, length, &(struct strings){0}, process, execution, err)
                  : error_input(err, "it is empty, so it holds no results");
}

bool harness_extract(const char *text, size_t length, const struct strings *extractions, struct benchmark *process,
                     uint32_t execution, struct error *err)
{
    return read_output(&(struct output){text, .length = length}, *extractions, process, execution, err);
}

bool harness_read_file(const char *path, uint64_t offset, const struct strings *extractions, struct benchmark *process,
                       uint32_t execution, struct error *err)
{
    return read_output(&(struct output){.path = path, .offset = offset}, *extractions, process, execution, err);
}
