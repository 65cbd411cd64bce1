/* A run as the files that a script around perf stat would have left. */
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/database_guard.h"
#include "output/file.h"
#include "output/run_document.h"
#include "store/rows.h"

#define PREFIX "perf.stat."

/* The files of single groups and repetitions. Rows of one arrive apart, and there are too many to keep open. */
struct shares {
    struct name_set paths;
    ARRAY(struct buffer) texts;
};

static bool make_folder(const char *folder, struct error *err)
{
    char *path = xasprintf("%s/", folder);
    bool ok = true;
    for (char *slash = strchr(path + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ||
             error_system(err, "cannot make %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return ok;
}

static bool open_artifact(struct output_file *file, const char *folder, const char *ending, struct error *err)
{
    char *path = xasprintf("%s/" PREFIX "%s", folder, ending);
    bool ok = output_file_open(file, path, err);
    free(path);
    return ok;
}

/* 0 leaves the group or the repetition out of the name. */
static void add_to_share(struct shares *shares, long long group, long long repetition, const char *line)
{
    struct buffer ending = {0};
    if (group)
        buffer_printf(&ending, "group.%lld.", group);
    if (repetition)
        buffer_printf(&ending, "repeat.%lld.", repetition);
    buffer_add_text(&ending, "csv");
    size_t number = name_set_add(&shares->paths, ending.data);
    if (number == shares->texts.count)
        *PUSH(shares->texts) = (struct buffer){0};
    buffer_printf(&shares->texts.items[number], "%s\n", line);
    buffer_free(&ending);
}

static bool write_rows(struct store *store, int64_t run_id, FILE *all, struct shares *shares, struct error *err)
{
    struct rows *plan = store_rows(store, ROWS_RUN_PROGRESS, run_id);
    bool known = rows_next(plan);
    bool grouped = known && rows_get(plan, "groups").integer > 1;
    bool repeated = known && rows_get(plan, "repetitions").integer > 1;
    if (!rows_close(plan, err))
        return false;
    struct rows *raw = store_rows(store, ROWS_RUN_RAW, run_id);
    while (rows_next(raw)) {
        int64_t group = rows_field(raw, 0).integer, repetition = rows_field(raw, 1).integer;
        const char *line = rows_field(raw, 2).text ? rows_field(raw, 2).text : "";
        fprintf(all, "%s\n", line);
        if (repeated)
            add_to_share(shares, 0, repetition, line);
        if (grouped)
            add_to_share(shares, group, 0, line);
        if (grouped && repeated)
            add_to_share(shares, group, repetition, line);
    }
    return rows_close(raw, err);
}

static bool is_share(const char *ending)
{
    for (const char *const *word = (const char *const[]){"group.", "repeat.", NULL}; *word; word++) {
        if (strncmp(ending, *word, strlen(*word)) != 0)
            continue;
        ending += strlen(*word);
        size_t digits = strspn(ending, "0123456789");
        if (!digits || ending[digits] != '.')
            return false;
        ending += digits + 1;
    }
    return strcmp(ending, "csv") == 0;
}

/* Left by an export of a larger plan, they would pass for this run's. */
static bool remove_stale_shares(const char *folder, const struct shares *shares, struct error *err)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return error_system(err, "cannot list %s: %s", folder, strerror(errno));
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0)
            continue;
        const char *ending = entry->d_name + strlen(PREFIX);
        char *path = xasprintf("%s/%s", folder, entry->d_name);
        if (strcmp(ending, "csv") != 0 && is_share(ending) && name_set_find(&shares->paths, ending) == NAME_ABSENT &&
            !is_database_file(path))
            ok = unlink(path) == 0 || error_system(err, "cannot remove %s: %s", path, strerror(errno));
        free(path);
    }
    closedir(listing);
    return ok;
}

bool write_artifacts(struct store *store, int64_t run_id, const char *folder, struct error *err)
{
    struct shares shares = {0};
    struct output_file file;
    bool ok = make_folder(folder, err) && open_artifact(&file, folder, "csv", err) &&
              output_file_close(&file, write_rows(store, run_id, file.stream, &shares, err), err) &&
              open_artifact(&file, folder, "summary.json", err) &&
              output_file_close(&file, write_run_summary(store, run_id, file.stream, err), err);
    for (size_t i = 0; i < shares.texts.count; i++) {
        ok = ok && open_artifact(&file, folder, shares.paths.names.items[i], err);
        if (ok) {
            fputs(shares.texts.items[i].data, file.stream);
            ok = output_file_close(&file, true, err);
        }
        buffer_free(&shares.texts.items[i]);
    }
    ok = ok && remove_stale_shares(folder, &shares, err);
    free(shares.texts.items);
    name_set_free(&shares.paths);
    return ok;
}
