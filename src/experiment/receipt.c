#include "experiment/receipt.h"

#include <json.h>
#include <sys/utsname.h>
#include <time.h>

#include "base/files.h"
#include "base/path.h"
#include "base/secrets.h"
#include "experiment/cache.h"
#include "store/run_reader.h"

/* A home folder may be shared by several machines. */
static char *describe_origin(struct store *store, const struct run *run)
{
    struct utsname system = {0};
    uname(&system);
    char *machine = read_small_file("/etc/machine-id"), *file = realpath(store_path(store), NULL);
    char *origin = xasprintf("%s %s %s %d %s", machine ? machine : "", system.nodename,
                             run->git_commit ? run->git_commit : "", run->git_dirty, file ? file : "");
    free(machine);
    free(file);
    return origin;
}

/* Whole, since the hash that we have is not made to resist forgery. A benchmark's name may change, and is no part. */
static char *describe_process(const struct benchmark *process)
{
    char *recipe = recipe_to_json(process->recipe), *files = fingerprint_to_json(&process->fingerprint);
    char *text = xasprintf("%s%s", recipe, files);
    free(recipe);
    free(files);
    return text;
}

/* The uuid is the database's word, so it must not lead out of the cache. */
static char *receipt_name(const struct run *run)
{
    return xasprintf("run-%.*s", (int)strspn(run->uuid.text, "0123456789abcdef-"), run->uuid.text);
}

static void take_member(json_object *object, const char *key, char *text)
{
    json_object_object_add(object, key, text ? json_object_new_string(text) : NULL);
    free(text);
}

static const char *member(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

static json_object *add_object(json_object *object, const char *key)
{
    json_object *added = allocated(json_object_new_object());
    json_object_object_add(object, key, added);
    return added;
}

static void keep_executable(const char *cache, const char *folder, const struct fingerprinted_file *file,
                            json_object *places)
{
    char *place = path_from(folder, file->path), *slash = strrchr(place, '/');
    json_object *whereabouts = add_object(places, file->path);
    cache_put_program(cache, file->hash, place);
    take_member(whereabouts, "real", realpath(place, NULL));
    *slash = '\0';
    char *parent = realpath(place, NULL);
    take_member(whereabouts, "named", parent ? path_from(parent, slash + 1) : NULL);
    free(parent);
    free(place);
}

/* A file's time comes from a clock that moves in ticks. */
static bool was_touched_during(const struct run *run, const char *path)
{
    struct timespec tick;
    clock_getres(CLOCK_REALTIME_COARSE, &tick);
    double changed = change_time(path);
    return changed == 0 || changed > run->time - (double)tick.tv_nsec / 1e9;
}

static void note_call(json_object *document, const struct run_call *call)
{
    take_member(document, "build", masked(call->build));
    take_member(document, "suite", masked(call->suite));
    take_member(document, "options", masked(call->options));
    take_member(document, "only", masked(call->only));
}

void keep_run(struct store *store, int64_t run_id, const struct run_call *call)
{
    struct error ignored;
    char *cache = cache_folder(true), *place = realpath(".", NULL);
    struct run *run = cache && place ? store_read_run(store, run_id, RUN_STATISTICS, NULL, &ignored) : NULL;
    if (run) {
        json_object *document = allocated(json_object_new_object());
        json_object *processes = add_object(document, "processes"), *places = add_object(document, "executables");
        json_object *touched = add_object(document, "touched");
        note_call(document, call);
        take_member(document, "origin", describe_origin(store, run));
        take_member(document, "folder", xstrdup(place));
        for (size_t b = 0; b < run->benchmarks.count; b++) {
            const struct benchmark *process = run->benchmarks.items[b];
            if (!process->recipe)
                continue;
            char *text = describe_process(process);
            json_object_object_add(processes, text, NULL);
            free(text);
            for (size_t i = 0; i < process->fingerprint.count; i++) {
                const struct fingerprinted_file *file = &process->fingerprint.items[i];
                if (file->role == FILE_EXECUTABLE && !json_object_object_get(places, file->path))
                    keep_executable(cache, place, file, places);
                if (process->recipe->setup && was_touched_during(run, file->path))
                    json_object_object_add(touched, file->path, NULL);
            }
        }
        char *name = receipt_name(run);
        cache_put_text(cache, name, json_object_to_json_string(document));
        free(name);
        json_object_put(document);
    }
    run_free(run);
    free(place);
    free(cache);
}

bool receipt_read(struct receipt *receipt, struct store *store, const struct run *run, struct error *err)
{
    *receipt = (struct receipt){.cache = cache_folder(false)};
    if (!same_text(run->source, "run"))
        return error_input(err, "run %lld is from %s, and only what `benchdb run` recorded is run again",
                           (long long)run->id, run->source);
    if (!receipt->cache)
        return error_input(err, "nothing was kept: there is no folder benchdb in $XDG_CACHE_HOME (or ~/.cache) that is "
                                "yours and has the mode 700");
    char *name = receipt_name(run), *path = path_from(receipt->cache, name), *origin = describe_origin(store, run);
    receipt->document = cache_touch(receipt->cache, name) ? json_object_from_file(path) : NULL;
    receipt->folder = member(receipt->document, "folder");
    bool ok = receipt->folder && same_text(member(receipt->document, "origin"), origin);
    if (!ok) {
        json_object_put(receipt->document);
        *receipt = (struct receipt){.cache = receipt->cache};
    }
    free(origin);
    free(path);
    free(name);
    return ok || error_input(err,
                             "%s has no proof that you recorded run %lld on this machine and into this file. What came "
                             "by merge or pull, or in a copied database, is never run",
                             receipt->cache, (long long)run->id);
}

bool receipt_covers(const struct receipt *receipt, const struct benchmark *process)
{
    char *text = describe_process(process);
    bool covers = json_object_object_get_ex(json_object_object_get(receipt->document, "processes"), text, NULL);
    free(text);
    return covers;
}

struct run_call receipt_call(const struct receipt *receipt)
{
    json_object *document = receipt->document;
    return (struct run_call){member(document, "build"), member(document, "suite"), member(document, "options"),
                             member(document, "only")};
}

bool was_made_by_setup(const struct receipt *receipt, const struct benchmark *process,
                       const struct fingerprinted_file *file)
{
    return process->recipe->setup &&
           json_object_object_get_ex(json_object_object_get(receipt->document, "touched"), file->path, NULL);
}

struct whereabouts receipt_whereabouts(const struct receipt *receipt, const char *path)
{
    json_object *place = json_object_object_get(json_object_object_get(receipt->document, "executables"), path);
    const char *named = member(place, "named"), *real = member(place, "real");
    return named && real ? (struct whereabouts){named, real} : (struct whereabouts){0};
}

void receipt_free(struct receipt *receipt)
{
    json_object_put(receipt->document);
    free(receipt->cache);
}
