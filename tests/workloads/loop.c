/* loop ITERATIONS: executes exactly two instructions in each. */
#include <stdlib.h>

#include "spin.h"

int main(int argc, char **argv)
{
    spin(argc > 1 ? strtoul(argv[1], NULL, 10) : 1);
    return 0;
}
