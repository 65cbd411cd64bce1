/* table ROWS: fills a table in memory with SQLite, and groups it. */
#include <sqlite3.h>
#include <stddef.h>

int main(int argc, char **argv)
{
    sqlite3 *db;
    if (argc != 2 || sqlite3_open(":memory:", &db) != SQLITE_OK)
        return 2;
    char *sql = sqlite3_mprintf("CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
                                "WHERE i < CAST(%Q AS INTEGER)) SELECT i, i * 7919 %% 101 AS k FROM n;"
                                "CREATE INDEX by_k ON t (k); SELECT k, sum(i) FROM t GROUP BY k",
                                argv[1]);
    int status = sqlite3_exec(db, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    return sqlite3_close(db) != SQLITE_OK || status != SQLITE_OK;
}
