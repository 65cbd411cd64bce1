#include "unit.h"

#include <string.h>

#include "measure/launch/message.h"
#include "plan/parameters.h"
#include "plan/plan.h"
#include "plan/words.h"

static struct error err;

TEST(the_default_expression_has_two_strong_groups)
{
    struct event_expression expression;
    assert_true(event_expression_parse(DEFAULT_EVENTS, &expression, &err));
    assert_int_equal(expression.items.count, 3);
    assert_int_equal(expression.strong_group_count, 2);
    assert_int_equal(expression.grouped_event_count, 5);
    assert_string_equal(event_expression_schedule(&expression), "strong_kernel_groups");
    event_expression_free(&expression);
}

TEST(events_are_split_into_name_terms_and_modifiers)
{
    const char *const cases[][4] = {
        {"cycles:uk", "cycles", "none", "uk"},
        {"sched:sched_switch", "sched:sched_switch", "none", ""},
        {"sched:sched_switch:k", "sched:sched_switch", "none", "k"},
        {"cpu/event=0x3c,umask=1/u", "cpu", "event=0x3c,umask=1", "u"},
        {"cpu/r1,name='a,/b'/", "cpu", "r1,name='a,/b'", ""},
        {"mem:0x1000/8:rw:u", "mem:0x1000/8:rw", "none", "u"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct event_expression expression;
        assert_true(event_expression_parse(cases[i][0], &expression, &err));
        assert_int_equal(expression.items.count, 1);
        const struct event *event = expression.items.items[0].events.items;
        assert_string_equal(event->name, cases[i][1]);
        assert_string_equal(event->terms ? event->terms : "none", cases[i][2]);
        assert_string_equal(event->modifiers, cases[i][3]);
        event_expression_free(&expression);
    }
}

TEST(malformed_expressions_are_refused)
{
    const char *const cases[] = {"",   " ",       ",",   "a,",    "a,,b", "{a",     "a}",  "{a,{b}}",
                                 "{}", "cpu/a=1", "a b", "{a}:z", "a:",   "{a}{b}", "a;b", "cpu/a/z"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct event_expression expression;
        if (event_expression_parse(cases[i], &expression, &err))
            fail_msg("accepted '%s'", cases[i]);
        assert_int_equal(err.status, EXIT_BAD_INPUT);
    }
}

TEST(a_kernel_group_is_one_item_of_a_plan)
{
    struct plan plan;
    assert_true(plan_make(&plan, " task-clock, { cycles,\ninstructions }:W , {branches} ", 2, &err));
    assert_int_equal(plan.groups.count, 2);
    assert_string_equal(plan.groups.items[0].text, "task-clock,{cycles,instructions}:W");
    assert_string_equal(plan.groups.items[1].text, "{branches}");
    assert_string_equal(event_expression_schedule(&plan.expression), "mixed_kernel_groups");
    assert_string_equal(plan_design(&plan, 1), "grouped_point_estimates_separate_executions");
    plan_free(&plan);
}

TEST(words_are_split_as_a_shell_would)
{
    struct strings words = {0};
    assert_true(split_words(" A='x y' a\\ b \"c\\\"\\d\"e '' '$|*' --only=f* {n}\n", &words, &err));
    const char *const expected[] = {"A=x y", "a b", "c\"\\de", "", "$|*", "--only=f*", "{n}"};
    assert_int_equal(words.count, COUNT_OF(expected));
    for (size_t i = 0; i < words.count; i++)
        assert_string_equal(words.items[i], expected[i]);
    strings_free(&words);
}

TEST(what_needs_a_shell_is_refused)
{
    const char *const cases[] = {"a | b", "a > f", "a; b", "a && b", "a $HOME", "a \"$(b)\"", "a *.c", "~/a", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct strings words = {0};
        assert_false(split_words(cases[i], &words, &err));
        assert_non_null(strstr(err.message, "--shell"));
        strings_free(&words);
    }
}

TEST(a_scan_varies_its_last_parameter_fastest)
{
    struct strings definitions = {0};
    strings_split(&definitions, "n=-1..1,8 dir=../a,{n}", ' ');
    struct scan scan;
    assert_true(scan_parse(&scan, &definitions, &err));
    assert_int_equal(scan.combinations, 8);
    char *text = scan_fill(&scan, 3, "{n} {dir} {other}");
    assert_string_equal(text, "0 {n} {other}");
    free(text);
    scan_free(&scan);
    strings_free(&definitions);
}

TEST(messages_are_phases_or_metrics)
{
    struct message message;
    assert_null(message_parse("phase  warm up \r", &message));
    assert_string_equal(message.name, "warm up");
    assert_null(message_parse("metric\tlatency -1.5e3 ms", &message));
    assert_near(message.value, -1500, 0);
    assert_string_equal(message.unit, "ms");
    const char *const bad[] = {"phase",        "phases a",       "metric a",  "metric a 1,5",
                               "metric a nan", "metric a 1 s x", "phase \xff"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_non_null(message_parse(bad[i], &message));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_expression_has_two_strong_groups),
        cmocka_unit_test(events_are_split_into_name_terms_and_modifiers),
        cmocka_unit_test(malformed_expressions_are_refused),
        cmocka_unit_test(a_kernel_group_is_one_item_of_a_plan),
        cmocka_unit_test(words_are_split_as_a_shell_would),
        cmocka_unit_test(what_needs_a_shell_is_refused),
        cmocka_unit_test(a_scan_varies_its_last_parameter_fastest),
        cmocka_unit_test(messages_are_phases_or_metrics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
