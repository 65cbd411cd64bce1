/* Whether a run's process is alive. It locks one byte of the file, far past SQLite's own locks. Unlike a process id,
 * such a lock means the same in every container, and after a reboot. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "store/connection.h"

static bool control_lock(struct store *store, int command, int64_t run_id, struct flock *lock)
{
    off_t run_locks = (off_t)1 << 40;
    lock->l_whence = SEEK_SET;
    lock->l_start = run_locks + run_id % run_locks;
    lock->l_len = 1;
    return store_descriptor(store) >= 0 && fcntl(store_descriptor(store), command, lock) == 0;
}

bool store_hold_run(struct store *store, int64_t run_id, struct error *err)
{
    /* A shared lock, as a process that rolled back may still hold one for this id. */
    struct flock lock = {.l_type = F_RDLCK};
    return control_lock(store, F_OFD_SETLK, run_id, &lock) ||
           error_system(err, "cannot lock %s: %s", store->path, strerror(errno));
}

bool store_run_is_alive(struct store *store, int64_t run_id)
{
    struct flock lock = {.l_type = F_WRLCK};
    return !control_lock(store, F_OFD_GETLK, run_id, &lock) || lock.l_type != F_UNLCK;
}

static bool find_dead_run(struct store *store, int64_t *run_id, struct error *err)
{
    *run_id = 0;
    struct query q = query_start(store, sql_run_unfinished);
    while (!*run_id && query_next(&q))
        *run_id = store_run_is_alive(store, query_int(&q, 0)) ? 0 : query_int(&q, 0);
    return query_finish(&q, err);
}

bool store_close_dead_runs(struct store *store, struct error *err)
{
    int64_t run_id;
    if (!find_dead_run(store, &run_id, err))
        return false;
    if (!run_id)
        return true;
    if (!store_begin(store, err))
        return false;
    bool ok = find_dead_run(store, &run_id, err);
    while (ok && run_id)
        ok = query_script(store, sql_run_interrupt, (struct binding[]){{":run", run_id}, {0}}, err) &&
             store_close_runs(store, &(struct closing_run){.id = run_id}, 1, err) && find_dead_run(store, &run_id, err);
    return store_end(store, ok, err);
}
