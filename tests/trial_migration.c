/* Applies a second migration, which rebuilds the biggest table, so that a test can kill it halfway. */
#include <stdio.h>

#include "embedded/migration.h"
#include "store/connection.h"

int main(int argc, char **argv)
{
    const struct embedded_file trial[] = {
        migration_files[0],
        {"0002_trial", "CREATE TABLE rebuilt AS SELECT *, 1 AS added FROM sample;"
                       "DROP TABLE sample; ALTER TABLE rebuilt RENAME TO sample;"},
        {0},
    };
    struct error err = {EXIT_BAD_INPUT, "usage: trial_migration DATABASE"};
    struct store *store = argc == 2 ? store_open(argv[1], STORE_UPDATE, NULL, &err) : NULL;
    bool ok = store && store_migrate(store, trial, &err);
    store_close(store);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return ok ? EXIT_DONE : (int)err.status;
}
