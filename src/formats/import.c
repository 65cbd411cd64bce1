#include "formats/import.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "formats/extract.h"
#include "formats/folder.h"
#include "formats/format.h"
#include "formats/text.h"
#include "formats/wrappers.h"

static void begin_reading(struct import *import, struct sink *sink, const struct import_options *options)
{
    import->options = options;
    import->kind = BENCHMARK_CASE;
    import->sink = sink;
    import->hash = allocated(XXH3_createState());
    XXH3_128bits_reset(import->hash);
    namesakes_begin_reading(&import->namesakes);
}

static void end_reading(struct import *import)
{
    free(import->renamed);
    free(import->program);
    free(import->program_label);
    name_set_free(&import->in_output.given);
    free(import->in_output.counts.items);
    name_set_free(&import->history_keys);
    free(import->history_runs.items);
    name_set_free(&import->repeated);
    free(import->repetitions.items);
    strings_free(&import->notes);
    XXH3_freeState(import->hash);
}

struct import *import_begin(struct sink *sink, const struct import_options *options)
{
    struct import *import = xcalloc(1, sizeof *import);
    begin_reading(import, sink, options);
    return import;
}

bool import_must_restart(const struct import *import)
{
    return import->namesakes.is_unsettled;
}

void import_restart(struct import *import, struct sink *sink)
{
    const struct import_options *options = import->options;
    end_reading(import);
    *import = (struct import){.namesakes = import->namesakes, .pipes = import->pipes};
    begin_reading(import, sink, options);
}

void import_free(struct import *import)
{
    if (!import)
        return;
    end_reading(import);
    namesakes_free(&import->namesakes);
    for (size_t i = 0; i < import->pipes.count; i++) {
        if (import->pipes.items[i])
            fclose(import->pipes.items[i]);
    }
    free(import->pipes.items);
    free(import);
}

static void begin_file(struct import *import, const char *path)
{
    import->path = path;
    import->file_count++;
    import->has_failure = false;
    namesakes_begin_file(&import->namesakes, path ? path : "standard input");
}

static void note_namesakes(struct import *import)
{
    const struct namesakes *namesakes = &import->namesakes;
    if (namesakes->numbered_example)
        import_note(import,
                    "a name comes again and nothing shows a repetition, so they are numbered, as '%.200s'. To pool "
                    "outputs of one program, save each to a file and use --one-run",
                    namesakes->numbered_example);
    if (namesakes->unlike_example)
        import_note(import,
                    "'%.200s' is not pooled with its namesakes: the files have different "
                    "benchmarks, so they seem to be from different programs",
                    namesakes->unlike_example);
}

static bool end_file(struct import *import)
{
    namesakes_end_file(&import->namesakes);
    note_namesakes(import);
    if (import->has_failure)
        import_note(import, "some of its benchmarks failed; `benchdb show` names them");
    if (import->has_unread_date && !import->has_time)
        import_note(import, "its date cannot be read, so the run's time is now unless --time gives it");
    if (import->history_runs.count && import->run == import->history_runs.items[import->history_runs.count - 1]) {
        import->run = NULL; /* the next file is no part of it */
        namesakes_begin_run(&import->namesakes);
    }
    return true;
}

static bool read_extractions(struct import *import, struct input *input, struct error *err)
{
    import->source = "extract";
    struct benchmark *benchmark = import_benchmark(import, "output", err);
    return benchmark && extract_values(import, input, benchmark, err);
}

bool import_input(struct import *import, struct input *input, struct error *err)
{
    begin_file(import, input->path);
    return remove_gzip(input, err) &&
           (import->options->extractions.count ? read_extractions : read_formats)(import, input, err) &&
           import_hash_input(import, input, err) && end_file(import);
}

/* A pipe cannot be opened again, so its spool is kept for the next reading. */
static bool open_next_file(struct import *import, struct input *input, const char *path, struct error *err)
{
    while (import->pipes.count <= import->file_count)
        *PUSH(import->pipes) = NULL;
    FILE **kept = &import->pipes.items[import->file_count];
    if (*kept) {
        *input = (struct input){.path = path, .descriptor = -1};
        return input_replace(input, *kept, err);
    }
    if (!input_open(input, path, err))
        return false;
    return !input->spool || (*kept = fdopen(fcntl(fileno(input->spool), F_DUPFD_CLOEXEC, 0), "r")) ||
           error_system(err, "cannot keep a temporary file: %s", strerror(errno));
}

bool import_path(struct import *import, const char *path, struct error *err)
{
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        begin_file(import, path);
        return read_folder(import, path, err) && end_file(import);
    }
    struct input input;
    bool ok = open_next_file(import, &input, path, err) && import_input(import, &input, err);
    input_close(&input);
    return ok;
}

void import_set_uuids(struct import *import, const char *settings)
{
    XXH128_canonical_t bytes;
    XXH3_128bits_update(import->hash, settings, strlen(settings));
    XXH128_canonicalFromHash(&bytes, XXH3_128bits_digest(import->hash));
    for (size_t i = 0; i < sink_run_count(import->sink); i++) {
        for (size_t byte = 0; byte < 4; byte++)
            bytes.digest[15 - byte] = (unsigned char)(i >> (8 * byte));
        sink_run(import->sink, i)->uuid = uuid_from_bytes(bytes.digest);
    }
    for (size_t i = 0; i < import->history_runs.count; i++) {
        const char *key = import->history_keys.names.items[i];
        XXH128_canonicalFromHash(&bytes,
                                 XXH3_128bits_withSeed(key, strlen(key), XXH3_64bits(settings, strlen(settings))));
        import->history_runs.items[i]->uuid = uuid_from_bytes(bytes.digest);
    }
}

bool import_is_history(const struct import *import)
{
    return import->history_runs.count > 1;
}

enum repeats import_repeats(const struct import *import)
{
    return import->repeats;
}

const struct strings *import_notes(const struct import *import)
{
    return &import->notes;
}

bool import_check_format(const char *name, struct error *err)
{
    struct strings names = {0};
    bool is_known = false;
    for (size_t i = 0; result_formats[i]; i++) {
        strings_add(&names, result_formats[i]->name);
        is_known |= strcmp(name, result_formats[i]->name) == 0;
    }
    bool ok = is_known || error_unknown_name(err, "format", name, &names);
    strings_free(&names);
    return ok;
}
