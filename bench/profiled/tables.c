/* SQLite fills, indexes and groups a table in memory.
 *
 * Usage: tables [THREADS SECONDS FILE]. With arguments, each thread does that over and over, and the time at which they
 * ended is written to the file. If the file is not there yet, it is only made, so that a first execution is short. */
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double deadline;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *work(void *unused)
{
    do {
        sqlite3 *db;
        sqlite3_open(":memory:", &db);
        if (sqlite3_exec(db,
                         "CREATE TABLE t (a INTEGER PRIMARY KEY, b TEXT, c REAL); CREATE INDEX i ON t (b);"
                         "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
                         "INSERT INTO t SELECT i, printf('%x-%d', i * 2654435761 % 1000003, i), i * 0.37 FROM n;"
                         "SELECT count(*), sum(c) FROM t WHERE b LIKE '%a%' GROUP BY a % 97;"
                         "SELECT x.a FROM t x JOIN t y ON x.b = y.b ORDER BY x.c DESC;"
                         "UPDATE t SET c = c + length(b) WHERE a % 3 = 0; DELETE FROM t WHERE a % 5 = 0",
                         NULL, NULL, NULL) != SQLITE_OK)
            abort();
        sqlite3_close(db);
    } while (now() < deadline);
    return unused;
}

int main(int count, char **words)
{
    if (count < 4)
        return work(NULL) != NULL;
    deadline = access(words[3], F_OK) == 0 ? now() + atof(words[2]) : 0;
    pthread_t threads[64];
    int started = 0;
    while (started < atoi(words[1]) && started < 64)
        pthread_create(&threads[started++], NULL, work, NULL);
    while (started)
        pthread_join(threads[--started], NULL);
    FILE *ended = fopen(words[3], "w");
    return !ended || fprintf(ended, "%f\n", now()) < 0 || fclose(ended) != 0;
}
