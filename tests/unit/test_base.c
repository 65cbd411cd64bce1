#include "unit.h"

#include <stdio.h>
#include <string.h>

#include "base/escape.h"
#include "base/names.h"
#include "base/number.h"
#include "plan/reference.h"

TEST(every_double_reads_back_exactly)
{
    unsigned short seed[3] = {4, 5, 6};
    for (int i = 0; i < 100000; i++) {
        double value = (erand48(seed) - 0.5) * pow(10, 60 * erand48(seed) - 30), read = 0;
        if (i % 2)
            value = (double)nrand48(seed) / pow(10, i % 25);
        assert_true(parse_number(exact_number(value).text, &read));
        assert_near(read, value, 0);
        assert_near(strtod(exact_number(value).text, NULL), value, 0);
    }
    assert_string_equal(exact_number(0.000313848).text, "0.000313848");
    assert_string_equal(exact_number(1.718e-6).text, "1.718e-06");
    assert_string_equal(exact_number(-110).text, "-110");
    assert_string_equal(whole_number(INT64_MIN).text, "-9223372036854775808");
}

TEST(junk_is_no_number)
{
    const char *const junk[] = {"", ".", "1.2.3", "1 ", " 1", "nan", "inf", "0x10", "1e999", "1,5", "--1"};
    double value;
    for (size_t i = 0; i < COUNT_OF(junk); i++)
        assert_false(parse_number(junk[i], &value));
}

TEST(durations_take_units)
{
    double seconds;
    assert_true(parse_duration("1h30m", &seconds));
    assert_near(seconds, 5400, 0);
    assert_true(parse_duration("250ms", &seconds));
    assert_near(seconds, 0.25, 0);
    assert_false(parse_duration("5 parsecs", &seconds));
    assert_false(parse_duration("-1s", &seconds));
}

TEST(people_get_four_digits_and_a_prefix)
{
    assert_string_equal(scaled_number(0.012345, "s").text, "12.35 ms");
    assert_string_equal(scaled_number(0.99999, "s").text, "1.000 s");
    assert_string_equal(scaled_number(3600, "s").text, "3600 s");
    assert_string_equal(scaled_number(1.5e6, "B").text, "1.500 MB");
    assert_string_equal(scaled_number(26, "").text, "26");
    assert_string_equal(scaled_number(4.21e9, "").text, "4.210 G");
}

TEST(users_text_stays_text)
{
    struct buffer out = {0};
    escape_terminal(&out, "a\033[2J\xc2\x9b\xff é|");
    escape_json(&out, "</script>\"\n\xff", 12);
    escape_markdown(&out, "a|*b*");
    escape_shell(&out, "it's");
    assert_string_equal(out.data, "a\\x1b[2J\\xc2\\x9b\\xff é|\"\\u003c/script>\\\"\\n\\ufffd\"a\\|\\*b\\*'it'\\''s'");
    buffer_free(&out);
    assert_true(csv_needs_apostrophe("=1+1") && csv_needs_apostrophe("'=1") && !csv_needs_apostrophe("'a b'"));
}

TEST(a_set_numbers_names_in_order_of_appearance)
{
    struct name_set set = {0};
    assert_true(name_set_find(&set, "0") == NAME_ABSENT);
    for (int i = 0; i < 2000; i++)
        assert_int_equal(name_set_add(&set, whole_number(i % 1000).text), i % 1000);
    assert_int_equal(name_set_find(&set, "999"), 999);
    assert_true(name_set_find(&set, "1000") == NAME_ABSENT);
    name_set_free(&set);
}

TEST(a_typo_gets_the_nearest_name)
{
    struct strings names = {0};
    struct error err;
    strings_split(&names, "run,compare,changes", ',');
    error_unknown_name(&err, "command", "comapre", &names);
    assert_string_equal(err.message, "unknown command 'comapre' (did you mean compare?)");
    error_unknown_name(&err, "command", "zzz", &names);
    assert_string_equal(err.message, "unknown command 'zzz'; choose from run, compare, changes");
    strings_free(&names);
}

TEST(a_reference_splits_at_its_first_colon)
{
    struct run_reference reference;
    struct error err;
    assert_true(parse_run_reference("git:HEAD~2:tests::a", &reference, &err));
    assert_int_equal(reference.kind, REFERENCE_COMMIT);
    assert_string_equal(reference.name, "HEAD~2");
    assert_string_equal(reference.benchmark, "tests::a");
    free(reference.name);
    assert_true(parse_run_reference("@~12", &reference, &err));
    assert_int_equal(reference.number, 12);
    const char *const bad[] = {"", "@x", "@~-1", "git:", "7:", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_run_reference(bad[i], &reference, &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_double_reads_back_exactly),
        cmocka_unit_test(junk_is_no_number),
        cmocka_unit_test(durations_take_units),
        cmocka_unit_test(people_get_four_digits_and_a_prefix),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(a_set_numbers_names_in_order_of_appearance),
        cmocka_unit_test(a_typo_gets_the_nearest_name),
        cmocka_unit_test(a_reference_splits_at_its_first_colon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
