/* Units as tools print them. */
#include "formats/unit.h"
#include "unit.h"

static void a_multiple_is_read_before_what_it_can_multiply(void **state)
{
    (void)state;
    static const struct {
        const char *printed, *base;
        double one;
    } cases[] = {
        {"KB", "B", 1e3},
        {"MiB", "B", 0x1p20},
        {"Megabytes", "B", 1e6},
        {"gibibyte", "B", 0x1p30},
        {"kJ", "J", 1e3},
        {"Kbytes/sec", "B/s", 1e3},
        {"Gbits/sec", "bits/s", 1e9},
        {"Mbps", "bits/s", 1e6},
        {"MBps", "B/s", 1e6},
        {"Kb/s", "bits/s", 1e3},
        {"k ops/s", "ops/s", 1e3},
        {"Mops/ms", "ops/s", 1e9},
        {"Melem/s", "elem/s", 1e6},
        {"M/sec", "/s", 1e6},
        {"max MB", "B", 1e6},
        {"MB/op", "B", 1e6},
        {"keys/s", "keys/s", 1},
        {"Tokens/s", "Tokens/s", 1},
        {"Mb", "Mb", 1},
        {"ns/KB", "ns/KB", 1},
        {"MB/GB", "MB/GB", 1},
        {"Ms", "s", 1e-3},
        {"K", "K", 1},
        {"Min", "s", 60},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct unit unit = unit_parse(cases[i].printed);
        assert_string_equal(unit.base, cases[i].base);
        assert_true(unit_to_base(&unit, 1) == cases[i].one);
    }
}

static void a_prefix_scales_exactly(void **state)
{
    (void)state;
    assert_true(si_prefix_apply(si_prefix_parse("Gi/s"), 2) == 0x1p31);
    assert_true(si_prefix_apply(si_prefix_parse("us"), 12.5) == 12.5e-6);
    assert_int_equal(si_prefix_parse("/s").length, 0);
    assert_int_equal(si_prefix_parse("").length, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_multiple_is_read_before_what_it_can_multiply),
                                       cmocka_unit_test(a_prefix_scales_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
