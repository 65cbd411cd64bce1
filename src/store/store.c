/* Opening the file, and transactions. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "embedded/migration.h"
#include "store/connection.h"

enum { ANNOUNCE_WAIT_SECONDS = 2 };
enum { OPEN_FLAGS = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI };

static const char *why_read_only(int extended_code)
{
    switch (extended_code) {
    case SQLITE_READONLY_ROLLBACK:
        return "holds a write that was cut short; `benchdb list` undoes it, run by someone who may write the file or "
               "on a copy of it and its -journal";
    case SQLITE_READONLY_DBMOVED:
        return "was moved or removed while it was open";
    case SQLITE_READONLY_DIRECTORY:
        return "cannot be used: its folder is read-only, and its journal or WAL file goes there";
    default:
        return "cannot be written: the file or its folder is read-only";
    }
}

void store_describe_failure(struct store *store, struct error *err)
{
    int code = sqlite3_errcode(store->db) & 0xff, cause = sqlite3_system_errno(store->db);
    const char *message = sqlite3_errmsg(store->db);
    store->last_failure = code;
    replace_text(&store->last_message, message);
    if (code == SQLITE_NOTADB)
        error_set(err, EXIT_SYSTEM, "%s is not a benchdb file (%s); it was left untouched", store->path, message);
    else if (code == SQLITE_CORRUPT)
        error_set(err, EXIT_SYSTEM, "%s is damaged (%s); restore a copy, or salvage it with sqlite3's .recover",
                  store->path, message);
    else if (code == SQLITE_READONLY)
        error_set(err, EXIT_SYSTEM, "%s %s", store->path, why_read_only(sqlite3_extended_errcode(store->db)));
    else if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && cause)
        error_set(err, EXIT_SYSTEM, "%s: %s (%s)", store->path, message, strerror(cause));
    else
        error_set(err, EXIT_SYSTEM, "%s: %s", store->path, message);
}

static int wait_for_lock(void *context, int attempts)
{
    struct store *store = context;
    if (attempts == 0) {
        store->waiting_since = steady_seconds();
        store->wait_announced = false;
    }
    double waited = steady_seconds() - store->waiting_since;
    if (waited > ANNOUNCE_WAIT_SECONDS && !store->wait_announced && store->on_wait) {
        store->wait_announced = true;
        store->on_wait(store->path);
    }
    /* At random, so that many writers do not keep colliding. */
    usleep(500 + arc4random_uniform(attempts < 20 ? 2000 : 20000));
    return waited < store->wait_limit;
}

static bool connect_to(struct store *store, const char *mode, struct error *err)
{
    /* Counting allocations takes a lock for each. This has an effect only before the first connection. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    char *uri = store_file_uri(store->path, mode);
    int result = sqlite3_open_v2(uri, &store->db, OPEN_FLAGS, NULL);
    free(uri);
    if (result != SQLITE_OK)
        return store_failed(store, err);
    sqlite3_busy_handler(store->db, wait_for_lock, store);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    return true;
}

static bool can_write_beside(const char *file)
{
    char *copy = xstrdup(file);
    bool writable = eaccess(dirname(copy), W_OK) == 0;
    free(copy);
    return writable;
}

static bool open_file(struct store *store, enum store_access access, struct error *err)
{
    struct stat status;
    bool exists = stat(store->path, &status) == 0;
    if (!exists && errno == ENOENT && access != STORE_CREATE)
        return error_input(
            err, "no database at %s; `benchdb run` or `benchdb import` makes one, and --db names another", store->path);
    if (exists && !S_ISREG(status.st_mode))
        return error_system(err, "%s is not a regular file; --db names the database file", store->path);
    /* SQLite would report its second try, for reading: "No such file". */
    if (!exists && access == STORE_CREATE && !can_write_beside(store->path))
        return error_system(err, "cannot create %s: %s", store->path, strerror(errno));
    /* Even a reader asks for write access: it may have to roll back what a killed writer left. */
    return connect_to(store, access == STORE_CREATE ? "rwc" : "rw", err);
}

char *store_file_uri(const char *path, const char *mode)
{
    struct buffer uri = {0};
    /* With a folder in front, a name such as ":memory:" is only a name. */
    buffer_add_text(&uri, *path == '/' ? "file://" : "file:./");
    for (; *path; path++)
        buffer_printf(&uri, strchr("%?#", *path) ? "%%%02x" : "%c", *path);
    buffer_printf(&uri, "?mode=%s", mode);
    return buffer_take(&uri);
}

/* The journal is made beside the file. */
static bool can_write(const struct store *store)
{
    return sqlite3_db_readonly(store->db, "main") == 0 && can_write_beside(sqlite3_db_filename(store->db, "main"));
}

static void disconnect(struct store *store)
{
    for (size_t i = 0; i < store->prepared.count; i++)
        sqlite3_finalize(store->prepared.items[i].statement);
    store->prepared.count = 0;
    strings_free(&store->pending_tables);
    sqlite3_close(store->db);
    store->db = NULL;
}

static struct store *new_store(const char *path)
{
    struct store *store = xcalloc(1, sizeof *store);
    *store = (struct store){.path = xstrdup(path), .wait_limit = LONGEST_WAIT_SECONDS, .lock_fd = -1};
    return store;
}

struct store *store_open_private(const char *name, struct error *err)
{
    struct store *store = new_store(name);
    if (sqlite3_open_v2("", &store->db, OPEN_FLAGS, NULL) != SQLITE_OK) {
        store_describe_failure(store, err);
        store_close(store);
        return NULL;
    }
    sqlite3_busy_handler(store->db, wait_for_lock, store);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    return store;
}

bool store_copy(struct store *from, const char *from_name, struct store *to, const char *to_name, struct error *err)
{
    sqlite3_backup *backup = sqlite3_backup_init(to->db, to_name, from->db, from_name);
    if (backup)
        sqlite3_backup_step(backup, -1);
    return (backup && sqlite3_backup_finish(backup) == SQLITE_OK) || store_failed(to, err) ||
           error_prefix(err, "making a temporary copy");
}

static bool continue_on_copy(struct store *store, struct error *err)
{
    struct store *copy = store_open_private(store->path, err);
    bool ok = copy && store_copy(store, "main", copy, "main", err);
    if (ok) {
        disconnect(store);
        store->db = copy->db;
        copy->db = NULL;
        store->is_writable = false;
        sqlite3_busy_handler(store->db, NULL, NULL);
    }
    store_close(copy);
    return ok;
}

static bool prepare_file(struct store *store, enum store_access access, struct error *err)
{
    int64_t version, latest = count_migrations(migration_files);
    if (!store_read_version(store, latest, &version, err))
        return false;
    store->is_writable = access != STORE_READ && can_write(store);
    if (access == STORE_CREATE && !store->is_writable)
        return error_system(err, "%s %s", store->path, why_read_only(SQLITE_READONLY));
    if (version == 0 && access != STORE_CREATE) {
        /* An empty file, or one that a writer is just making, reads as one with no runs. */
        disconnect(store);
        store->is_writable = false;
        if (!connect_to(store, "memory", err))
            return false;
    }
    bool is_copy = version && version < latest && !can_write(store);
    if (is_copy && !continue_on_copy(store, err))
        return false;
    if (version < latest && !store_migrate(store, migration_files, err))
        return false;
    store_check_keys(store, true);
    if (is_copy && !query_script(store, "PRAGMA query_only = ON", NULL, err)) /* a write would be lost in silence */
        return false;
    return !store->is_writable || store_close_dead_runs(store, err);
}

struct store *store_open_untouched(const char *path, struct error *err)
{
    struct store *store = new_store(path);
    if (connect_to(store, "ro", err))
        return store;
    store_close(store);
    return NULL;
}

struct store *store_open(const char *path, enum store_access access, void (*on_wait)(const char *path),
                         struct error *err)
{
    struct store *store = new_store(path);
    store->on_wait = on_wait;
    if (open_file(store, access, err) && prepare_file(store, access, err))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    disconnect(store);
    /* Only now: closing any descriptor of a file drops the locks that SQLite holds on it. */
    if (store->lock_fd >= 0)
        close(store->lock_fd);
    free(store->prepared.items);
    free(store->path);
    free(store->last_message);
    free(store);
}

int store_descriptor(struct store *store)
{
    if (store->lock_fd < 0)
        store->lock_fd = open(store->path, O_RDWR | O_CLOEXEC);
    return store->lock_fd;
}

const char *store_path(const struct store *store)
{
    return store->path;
}

bool store_is_writable(const struct store *store)
{
    return store->is_writable;
}

void store_check_keys(struct store *store, bool on)
{
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_FKEY, on, NULL);
}

bool store_expect(struct store *store, enum access_pattern pattern, struct error *err)
{
    /* The threads sort for an index that is built afresh. */
    const char *pragmas =
        pattern == BULK_WRITES ? "PRAGMA cache_size = 2000; PRAGMA threads = 2" : "PRAGMA cache_size = 64";
    return query_script(store, pragmas, NULL, err);
}

static bool begin(struct store *store, const char *outermost, struct error *err)
{
    if (!query_script(store, store->transaction_depth ? "SAVEPOINT nested" : outermost, NULL, err))
        return false;
    store->transaction_depth++;
    return true;
}

bool store_begin(struct store *store, struct error *err)
{
    return begin(store, "BEGIN IMMEDIATE", err);
}

bool store_begin_reading(struct store *store, struct error *err)
{
    return begin(store, "BEGIN", err);
}

bool store_end(struct store *store, bool ok, struct error *err)
{
    bool nested = --store->transaction_depth > 0;
    if (ok && query_script(store, nested ? "RELEASE nested" : "COMMIT", NULL, err))
        return true;
    /* Fails only where SQLite has rolled back already, as it does on a full disk. */
    sqlite3_exec(store->db, nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK", NULL, NULL, NULL);
    return false;
}
