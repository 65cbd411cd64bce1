#include "unit.h"

#include "experiment/bisection_search.h"

enum { COMMITS = 64 };

struct made_up_commits {
    double level[COMMITS];
    bool broken[COMMITS];
    int trials, lie_at; /* that trial is confidently wrong */
};

static enum trial_result measure(void *context, size_t base, size_t candidate, double resolution,
                                 struct slowdown *found)
{
    struct made_up_commits *history = context;
    if (history->broken[candidate])
        return TRIAL_SKIPPED;
    double change = history->level[candidate] - history->level[base];
    if (++history->trials == history->lie_at)
        change = 0.05 - change;
    *found = (struct slowdown){change, change - 0.002, change + 0.002, change > resolution};
    return TRIAL_MEASURED;
}

static void slow_down(struct made_up_commits *history, size_t from, double amount)
{
    for (; from < COMMITS; from++)
        history->level[from] += amount;
}

static struct culprit search(struct made_up_commits *history)
{
    return bisection_search(&(struct bisection){COMMITS, 0.01, measure, history});
}

TEST(any_commit_is_found_though_any_one_step_misleads)
{
    for (size_t planted = 1; planted < COMMITS; planted++) {
        for (int lie_at = 2; lie_at <= 10; lie_at++) {
            struct made_up_commits history = {.lie_at = lie_at};
            slow_down(&history, planted, 0.05);
            struct culprit culprit = search(&history);
            assert_int_equal(culprit.status, CULPRIT_FOUND);
            assert_int_equal(culprit.first_slow, planted);
            assert_int_equal(culprit.last_fast, planted - 1);
        }
    }
}

TEST(nothing_is_searched_unless_the_bad_commit_is_slower)
{
    struct made_up_commits history = {0};
    assert_int_equal(search(&history).status, CULPRIT_NO_SLOWDOWN);
    assert_int_equal(history.trials, 1);
}

TEST(broken_commits_widen_the_answer_only_where_they_touch_it)
{
    struct made_up_commits history = {.broken = {[19] = true, [20] = true, [30] = true, [31] = true, [32] = true}};
    slow_down(&history, 20, 0.05);
    struct culprit culprit = search(&history);
    assert_int_equal(culprit.last_fast, 18);
    assert_int_equal(culprit.first_slow, 21);
}

TEST(the_first_of_two_slowdowns_is_named)
{
    struct made_up_commits history = {0};
    slow_down(&history, 10, 0.05);
    slow_down(&history, 50, 0.3);
    assert_int_equal(search(&history).first_slow, 10);
}

TEST(a_gradual_slowdown_blames_no_commit)
{
    struct made_up_commits history = {0};
    for (size_t i = 1; i < COMMITS; i++)
        slow_down(&history, i, 0.001);
    assert_int_equal(search(&history).status, CULPRIT_UNCONFIRMED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_commit_is_found_though_any_one_step_misleads),
        cmocka_unit_test(nothing_is_searched_unless_the_bad_commit_is_slower),
        cmocka_unit_test(broken_commits_widen_the_answer_only_where_they_touch_it),
        cmocka_unit_test(the_first_of_two_slowdowns_is_named),
        cmocka_unit_test(a_gradual_slowdown_blames_no_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
