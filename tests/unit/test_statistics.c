#include "unit.h"

#include "base/memory.h"
#include "model/verdict.h"
#include "stats/describe.h"
#include "stats/distribution.h"

TEST(critical_values_match_the_published_tables)
{
    static const struct {
        double tail, freedom, critical;
    } table[] = {
        {0.025, 1, 12.706},  {0.025, 2, 4.303},  {0.025, 5, 2.571},       {0.025, 10, 2.228},      {0.025, 30, 2.042},
        {0.025, 100, 1.984}, {0.1, 4, 1.533},    {0.05, 20, 1.725},       {0.005, 3, 5.841},       {0.001, 1, 318.309},
        {0.001, 2, 22.327},  {0.001, 60, 3.232}, {0.025, INFINITY, 1.96}, {0.001, INFINITY, 3.09}, {0.25, 7, 0.711},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        assert_near(student_critical(table[i].tail, table[i].freedom), table[i].critical, 0.0005);
        assert_near(student_critical(1 - table[i].tail, table[i].freedom), -table[i].critical, 0.0005);
    }
    assert_near(student_critical(0.025, INFINITY), 1.959963984540054, 1e-12);
    assert_near(normal_tail(1), 0.15865525393145707, 1e-15);
    assert_near(student_tail(1, 1), 0.25, 1e-14);
    assert_near(student_tail(0, 9), 0.5, 0);
    assert_near(student_tail(INFINITY, 9), 0, 0);
}

TEST(a_critical_value_has_its_tail_even_far_out)
{
    static const double freedoms[] = {1, 1.3, 2, 4.9, 29, 1000, 5e6, INFINITY};
    static const double tails[] = {0.499, 0.3, 0.025, 1e-4, 1e-8, 1e-14};
    for (size_t f = 0; f < COUNT_OF(freedoms); f++)
        for (size_t t = 0; t < COUNT_OF(tails); t++)
            assert_near(student_tail(student_critical(tails[t], freedoms[f]), freedoms[f]) / tails[t], 1, 1e-6);
}

TEST(selection_agrees_with_sorting)
{
    unsigned short seed[3] = {1, 2, 3};
    for (size_t count = 1; count < 60; count++) {
        double values[60];
        for (size_t i = 0; i < count; i++)
            values[i] = (double)(nrand48(seed) % (count % 2 ? 4 : 1000));
        double *sorted = copy_values(values, count);
        sort_values(sorted, count);
        assert_near(median_of(values, count), (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, 0);
        for (size_t rank = 0; rank < count; rank++)
            assert_near(select_in_place(values, count, rank), sorted[rank], 0);
        free(sorted);
    }
}

TEST(centre_and_spread_of_known_values)
{
    double values[] = {4, 1, 100, 3, 2};
    assert_near(mean_of(values, 5), 22, 1e-12);
    assert_near(variance_of((double[]){100, 120}, 2), 200, 0);
    assert_near(quantile_in_place(values, 5, 0.125), 1.5, 0);
    assert_true(isnan(median_of(values, 0)) && isnan(variance_of(values, 1)));
}

TEST(verdicts_follow_the_interval_and_the_direction)
{
    struct interval up = {1.05, 1.001, 1.1};
    assert_int_equal(verdict_of_ratio(up, 0.01, DIRECTION_LOWER), VERDICT_WORSE);
    assert_int_equal(verdict_of_ratio(up, 0.01, DIRECTION_HIGHER), VERDICT_BETTER);
    assert_int_equal(verdict_of_ratio(up, 0.01, DIRECTION_NONE), VERDICT_WORSE);
    assert_int_equal(verdict_of_move(false, DIRECTION_NONE), VERDICT_BETTER);
    assert_int_equal(verdict_of_ratio(up, 0.06, DIRECTION_LOWER), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of_ratio(up, 0.1, DIRECTION_LOWER), VERDICT_SAME);
    assert_int_equal(verdict_of_ratio((struct interval){2, 0, INFINITY}, 0.01, DIRECTION_LOWER), VERDICT_INCONCLUSIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(critical_values_match_the_published_tables),
        cmocka_unit_test(a_critical_value_has_its_tail_even_far_out),
        cmocka_unit_test(selection_agrees_with_sorting),
        cmocka_unit_test(centre_and_spread_of_known_values),
        cmocka_unit_test(verdicts_follow_the_interval_and_the_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
