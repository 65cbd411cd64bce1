/* The readings of several CPUs, as one row. */
#include "unit.h"

#include "measure/collect/rows.h"

static void assert_row_starts(struct reading second_cpu, const char *expected)
{
    struct counter_set set = {0};
    counter_set_add_row(&set, "cs", EVENT_ENCODED)->counters = 2;
    struct totals *totals = xcalloc(1, sizeof *totals + 2 * sizeof *totals->readings);
    totals->readings[0] = (struct reading){5, 100, 100};
    totals->readings[1] = second_cpu;
    struct buffer row = {0};
    counter_set_print(&set, totals, &row);
    assert_memory_equal(row.data, expected, strlen(expected));
    buffer_free(&row);
    free(totals);
    counter_set_free(&set);
}

TEST(a_sum_that_lacks_a_cpu_is_not_counted)
{
    assert_row_starts((struct reading){2, 100, 100}, "7");
    assert_row_starts((struct reading){0, 100, 100}, "5");
    assert_row_starts((struct reading){0, 0, 0}, "<not counted>");
    assert_row_starts((struct reading){0, 100, 0}, "<not counted>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sum_that_lacks_a_cpu_is_not_counted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
