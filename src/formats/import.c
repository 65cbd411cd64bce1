#include "formats/import.h"

#include <sys/stat.h>

#include "formats/extract.h"
#include "formats/folder.h"
#include "formats/format.h"
#include "formats/text.h"
#include "formats/wrappers.h"

struct import *import_begin(struct sink *sink, const struct import_options *options)
{
    struct import *import = xcalloc(1, sizeof *import);
    import->options = options;
    import->kind = BENCHMARK_CASE;
    import->sink = sink;
    import->hash = allocated(XXH3_createState());
    XXH3_128bits_reset(import->hash);
    return import;
}

void import_free(struct import *import)
{
    if (!import)
        return;
    free(import->renamed);
    free(import->program);
    free(import->program_label);
    namesakes_free(&import->in_output);
    namesakes_free(&import->across_programs);
    name_set_free(&import->history_keys);
    free(import->history_runs.items);
    name_set_free(&import->repeated);
    free(import->repetitions.items);
    strings_free(&import->notes);
    XXH3_freeState(import->hash);
    free(import);
}

static void begin_file(struct import *import, const char *path)
{
    import->path = path;
    import->file_count++;
    import->has_failure = false;
}

static bool end_file(struct import *import)
{
    if (import->has_failure)
        import_note(import, "some of its benchmarks failed; `benchdb show` names them");
    if (import->has_unread_date && !import->has_time)
        import_note(import, "its date cannot be read, so the run's time is now unless --time gives it");
    if (import->history_runs.count && import->run == import->history_runs.items[import->history_runs.count - 1])
        import->run = NULL; /* the next file is no part of it */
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

bool import_path(struct import *import, const char *path, struct error *err)
{
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        begin_file(import, path);
        return read_folder(import, path, err) && end_file(import);
    }
    struct input input;
    bool ok = input_open(&input, path, err) && import_input(import, &input, err);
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
