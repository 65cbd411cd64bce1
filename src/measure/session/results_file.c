#include "measure/session/results_file.h"

#include "base/path.h"
#include "formats/harness.h"

static char *path_of(const struct workload *workload)
{
    return path_from(workload->side->folder, workload->recipe.results_file);
}

static struct timespec last_change(const struct workload *workload)
{
    struct stat status;
    char *path = path_of(workload);
    bool exists = stat(path, &status) == 0;
    free(path);
    return exists ? status.st_ctim : (struct timespec){0};
}

struct timespec results_file_stamp(const struct workload *workload)
{
    struct timespec tick;
    clock_getres(CLOCK_REALTIME_COARSE, &tick); /* files take their times from that clock */
    nanosleep(&tick, NULL);
    return last_change(workload);
}

bool results_file_read(const struct workload *workload, struct timespec stamp, struct benchmark *process,
                       uint32_t execution, struct error *err)
{
    struct timespec changed = last_change(workload);
    if (!changed.tv_sec || (changed.tv_sec == stamp.tv_sec && changed.tv_nsec == stamp.tv_nsec))
        return error_input(err, "the command did not write its results file, %s", workload->recipe.results_file);
    char *path = path_of(workload);
    bool ok = harness_read_file(path, process, execution, err) || error_prefix(err, "reading %s", path);
    free(path);
    return ok;
}
