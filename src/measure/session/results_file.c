#include "measure/session/results_file.h"

#include <xxhash.h>

#include "base/path.h"
#include "formats/harness.h"
#include "formats/input.h"

static char *path_of(const struct workload *workload)
{
    return path_from(workload->side->folder, workload->recipe.results_file);
}

/* Of its first bytes; 0 unless they are whole lines, since "12" written anew as "125" has not been added to. */
static uint64_t hash_of(const char *path, uint64_t length)
{
    bool ends_a_line = false;
    struct input input;
    struct error ignored; /* reading the results will tell */
    XXH3_state_t *state = allocated(XXH3_createState());
    XXH3_64bits_reset(state);
    bool is_open = input_open(&input, path, &ignored);
    const char *bytes;
    for (size_t more; is_open && (more = input_peek(&input, &bytes)) && input_tell(&input).offset < length;) {
        uint64_t at = input_tell(&input).offset;
        size_t taken = more < length - at ? more : length - at;
        XXH3_64bits_update(state, bytes, taken);
        ends_a_line = bytes[taken - 1] == '\n';
        input_seek(&input, (struct input_place){.offset = at + more});
    }
    input_close(&input);
    uint64_t hash = ends_a_line ? XXH3_64bits_digest(state) : 0;
    XXH3_freeState(state);
    return hash;
}

static struct results_stamp time_and_size(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct results_stamp){0};
    return (struct results_stamp){status.st_ctim, .size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0};
}

struct results_stamp results_file_stamp(const struct workload *workload)
{
    struct timespec tick;
    clock_getres(CLOCK_REALTIME_COARSE, &tick); /* files take their times from that clock */
    nanosleep(&tick, NULL);
    char *path = path_of(workload);
    struct results_stamp stamp = time_and_size(path);
    stamp.hash = stamp.size ? hash_of(path, stamp.size) : 0;
    free(path);
    return stamp;
}

static bool read_new_part(const char *path, const struct recipe *recipe, const struct results_stamp *stamp,
                          struct benchmark *process, uint32_t execution, struct error *err)
{
    struct results_stamp now = time_and_size(path);
    if (!now.changed.tv_sec ||
        (now.changed.tv_sec == stamp->changed.tv_sec && now.changed.tv_nsec == stamp->changed.tv_nsec))
        return error_input(err, "the command did not write its results file, %s", recipe->results_file);
    bool has_grown = stamp->hash && now.size > stamp->size && hash_of(path, stamp->size) == stamp->hash;
    return harness_read_file(path, has_grown ? stamp->size : 0, &recipe->extractions, process, execution, err) ||
           (has_grown ? error_prefix(err,
                                     "reading what the command appended to %s (if that needs the file's header, remove "
                                     "the file in --prepare)",
                                     path)
                      : error_prefix(err, "reading %s", path));
}

bool results_file_read(const struct workload *workload, const struct results_stamp *stamp, struct benchmark *process,
                       uint32_t execution, struct error *err)
{
    char *path = path_of(workload);
    bool ok = read_new_part(path, &workload->recipe, stamp, process, execution, err);
    free(path);
    return ok;
}
