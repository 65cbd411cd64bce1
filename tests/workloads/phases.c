/* phases NAME PAGES [NAME PAGES...]: in each phase a thread takes that many page faults. */
#include <pthread.h>

#include "benchdb.h"
#include "pages.h"

static void *work(void *count)
{
    touch_pages(count);
    return NULL;
}

int main(int argc, char **argv)
{
    benchdb_metric("latency", 1.5, "ms");
    for (int i = 1; i + 1 < argc; i += 2) {
        pthread_t thread;
        benchdb_phase(argv[i]);
        if (pthread_create(&thread, NULL, work, argv[i + 1]) != 0 || pthread_join(thread, NULL) != 0)
            return 1;
        benchdb_metric("pages", strtod(argv[i + 1], NULL), NULL);
    }
    return 0;
}
