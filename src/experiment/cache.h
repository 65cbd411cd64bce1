/* cache.h: the user's private folder of kept files, $XDG_CACHE_HOME/benchdb. A file appears whole or not at all, and
 * any may be removed at any time, so several processes share it without a lock. */
#ifndef BENCHDB_EXPERIMENT_CACHE_H
#define BENCHDB_EXPERIMENT_CACHE_H

#include <stdbool.h>

/* NULL if there is none that only this user can enter. The caller frees it. */
char *cache_folder(bool create);

/* Marks an entry as just used. False if there is none. */
bool cache_touch(const char *cache, const char *name);
/* Each does nothing where it cannot be done. A program's name is its hash; it is kept only if that is still true. */
void cache_put_text(const char *cache, const char *name, const char *text);
void cache_put_program(const char *cache, const char *hash, const char *path);

/* A new folder in the cache, or NULL with errno set. It is removed a week after its last change if nobody does. */
char *cache_make_scratch(const char *cache);
/* Follows no link. */
void cache_remove(const char *path);

#endif
