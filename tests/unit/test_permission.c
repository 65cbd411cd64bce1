/* The advice for a refused counter. */
#include <stdlib.h>
#include <string.h>

#include "measure/collect/permission.h"
#include "unit.h"

static void check(struct permissions permissions, bool system_wide, const char *wanted, const char *unwanted)
{
    char *advice = permission_advice(permissions, system_wide);
    assert_non_null(strstr(advice, wanted));
    assert_null(strstr(advice, unwanted));
    free(advice);
}

static void the_advice_names_what_is_in_the_way(void **state)
{
    (void)state;
    check((struct permissions){2, false, false}, false, "paranoid=1", "container");
    check((struct permissions){2, false, false}, true, "paranoid=0", "container");
    check((struct permissions){4, false, false}, false, "paranoid=2", "container");
    check((struct permissions){2, true, true}, false, "PERFMON", "sysctl");
    check((struct permissions){2, false, true}, false, "PERFMON", "not the cause");
    check((struct permissions){3, true, true}, false, "on the host", "not the cause");
}

static void a_setting_that_allows_user_mode_is_not_blamed(void **state)
{
    (void)state;
    char *advice = user_mode_advice((struct permissions){2, false, false});
    assert_non_null(strstr(advice, "not the cause"));
    free(advice);
    advice = user_mode_advice((struct permissions){3, false, true});
    assert_non_null(strstr(advice, "on the host"));
    free(advice);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_advice_names_what_is_in_the_way),
                                       cmocka_unit_test(a_setting_that_allows_user_mode_is_not_blamed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
