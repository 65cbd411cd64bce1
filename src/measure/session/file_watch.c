#include "measure/session/file_watch.h"

#include "base/path.h"
#include "measure/session/fingerprint.h"

#define SMALL_FILE (64 << 10)

void file_watch_add(struct file_watch *watch, const struct workload *workload, const struct fingerprint *fingerprint)
{
    bool starts_directly = !workload->recipe.shell && !workload->recipe.prepare;
    for (size_t i = 0; i < fingerprint->count; i++) {
        char *place = path_from(workload->side->folder, fingerprint->items[i].path);
        size_t number = name_set_add(&watch->places, place);
        if (number == watch->files.count) {
            struct watched_file *file = PUSH(watch->files);
            *file = (struct watched_file){xstrdup(fingerprint->items[i].hash), .is_fixed = true};
            stat(place, &file->status);
        }
        watch->files.items[number].is_fixed &= starts_directly && i == 0;
        free(place);
    }
}

static bool is_touched(const struct stat *before, const struct stat *now)
{
    return before->st_ino != now->st_ino || before->st_size != now->st_size ||
           before->st_ctim.tv_sec != now->st_ctim.tv_sec || before->st_ctim.tv_nsec != now->st_ctim.tv_nsec;
}

static bool has_other_content(const struct watched_file *file, const char *place)
{
    char *hash = hash_file(place);
    bool differs = !same_text(hash, file->hash);
    free(hash);
    return differs;
}

bool file_watch_look(struct file_watch *watch, enum writer writer, struct error *err)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        struct watched_file *file = &watch->files.items[i];
        const char *place = watch->places.names.items[i];
        if (file->is_written)
            continue;
        struct stat now = {0};
        stat(place, &now);
        bool touched = is_touched(&file->status, &now);
        file->status = now;
        if (writer == WRITER_FIXTURE || (writer == WRITER_WORKLOAD && !file->is_fixed))
            /* A file's times move in clock ticks, so a small one may have been written twice in one. */
            file->is_written = touched || (now.st_size <= SMALL_FILE && has_other_content(file, place));
        else if (touched && has_other_content(file, place))
            return error_workload(err,
                                  "%s changed while it was being measured, so the executions are not alike; measure "
                                  "again, with a copy if it must keep changing",
                                  place);
    }
    return true;
}

struct fingerprint file_watch_inputs(const struct file_watch *watch, const struct workload *workload,
                                     const struct fingerprint *fingerprint)
{
    struct fingerprint inputs = {0};
    for (size_t i = 0; i < fingerprint->count; i++) {
        const struct fingerprinted_file *file = &fingerprint->items[i];
        char *place = path_from(workload->side->folder, file->path);
        size_t number = name_set_find(&watch->places, place);
        if (number == NAME_ABSENT || !watch->files.items[number].is_written)
            *PUSH(inputs) =
                (struct fingerprinted_file){file->role, xstrdup(file->path), xstrdup(file->hash), file->runs_more};
        free(place);
    }
    return inputs;
}

void file_watch_free(struct file_watch *watch)
{
    for (size_t i = 0; i < watch->files.count; i++)
        free(watch->files.items[i].hash);
    free(watch->files.items);
    name_set_free(&watch->places);
}
