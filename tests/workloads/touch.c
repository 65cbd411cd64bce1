/* touch PAGES [CHILD_PAGES]: takes that many page faults, and has a child take more. */
#include <sys/wait.h>

#include "pages.h"

int main(int argc, char **argv)
{
    if (argc > 2 && fork() == 0) {
        touch_pages(argv[2]);
        _exit(0);
    }
    wait(NULL);
    touch_pages(argv[1]);
    return 0;
}
