/* unit.h: cmocka, with the headers it needs first. */
#ifndef BENCHDB_UNIT_H
#define BENCHDB_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka's own comparison rounds to float. */
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%s:%d: %.17g is not within %g of %.17g", file, line, actual, tolerance, expected);
}

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
