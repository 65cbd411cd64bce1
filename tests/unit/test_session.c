/* A session against a launcher that starts nothing. */
#include "unit.h"

#include "measure/launch/batch.h"
#include "measure/session/session.h"

/* Each job takes as many milliseconds as its last word has letters, and one that ends in "!" fails. */
struct fake_launcher {
    struct launcher base;
    struct buffer log; /* the last word of each job */
};

static void add_reply(struct batch *batch, enum reply_kind kind, const void *bytes, size_t length)
{
    buffer_add(&batch->replies, &(struct reply){kind, (uint32_t)length}, sizeof(struct reply));
    buffer_add(&batch->replies, bytes, length);
    buffer_add(&batch->replies, "\0\0\0\0\0\0\0", padded(length) - length);
}

static bool pretend(struct launcher *base, struct batch *batch, void (*on_wait)(void *), void *context,
                    struct error *err)
{
    (void)on_wait, (void)context, (void)err;
    struct buffer lists = {0};
    batch->replies.length = batch->read_to = 0;
    bool fails = false;
    for (size_t at = 0, size; !fails && at < batch->jobs.length; at += size) {
        memcpy(&size, batch->jobs.data + at, sizeof size);
        char *const *word = job_decode(batch->jobs.data + at, &lists).argv;
        while (word[1])
            word++;
        buffer_printf(&((struct fake_launcher *)base)->log, "%s ", *word);
        fails = strchr(*word, '!');
        int64_t wall = (int64_t)strlen(*word) * 1000000;
        add_reply(batch, REPLY_TOTALS, &(struct totals){.wall = wall}, sizeof(struct totals));
        add_reply(batch, REPLY_RESULT, &(struct job_result){.code = fails, .seconds = (double)wall / 1e9},
                  sizeof(struct job_result));
    }
    batch->jobs.length = 0;
    buffer_free(&lists);
    return true;
}

static char clock_event[] = "duration_time", *only_a_clock[] = {clock_event};

static struct recipe recipe_of(const char *command)
{
    return (struct recipe){.command = command, .events = {only_a_clock, 1, 1}};
}

/* Measures two rounds, the second in reverse order. The caller frees the sink. */
static struct sink *measure(const struct side *sides, size_t count, const char *expected_log, bool succeeds)
{
    struct fake_launcher launcher = {.base.execute = pretend};
    struct session_settings settings = {0};
    struct error err;
    struct sink *sink = sink_in_memory();
    struct session *session = session_open(&launcher.base, &settings, sides, count, &err);
    assert_non_null(session);
    session_begin(session, sink, (struct session_observer){0});
    session_plan_round(session, NULL);
    session_plan_round(session, count > 1 ? (size_t[]){1, 0} : NULL);
    assert_int_equal(session_finish(session, session_execute(session, &err), &err), succeeds);
    assert_string_equal(buffer_text(&launcher.log), expected_log);
    session_free(session);
    buffer_free(&launcher.log);
    return sink;
}

TEST(sides_take_turns_inside_their_fixtures)
{
    struct recipe a = recipe_of("x a"), b = recipe_of("x bb");
    a.setup = b.setup = "setup";
    a.cleanup = b.cleanup = "cleanup";
    b.prepare = "prepare";
    a.warmups = 1;
    struct sink *sink = measure((struct side[]){{&a, .recipe_count = 1}, {&b, .recipe_count = 1}}, 2,
                                "setup a a prepare bb prepare bb a cleanup ", true);
    const struct series *series = benchmark_find_series(run_find_benchmark(sink_run(sink, 1), "x bb"), "wall-time");
    assert_int_equal(series->observations.count, 2);
    assert_near(series->observations.items[1].value, 0.002, 0);
    assert_int_equal(series->observations.items[1].round, 2);
    assert_false(sink_run(sink, 1)->is_mainline);
    sink_free(sink);
}

TEST(a_run_is_a_list_of_recipes)
{
    char values[] = "n=1,2", *parameters[] = {values};
    struct recipe recipes[] = {recipe_of("x n{n}"), recipe_of("LEVEL=3 x other")};
    recipes[0].parameters = (struct strings){parameters, 1, 1};
    recipes[1].name = "second";
    struct sink *sink = measure(&(struct side){recipes, .recipe_count = 2}, 1, "n1 n2 other n1 n2 other ", true);
    const struct run *run = sink_run(sink, 0);
    assert_int_equal(run->benchmarks.count, 3);
    assert_string_equal(run_find_benchmark(run, "x n2")->recipe->words.items[1], "n2");
    assert_string_equal(run_find_benchmark(run, "second")->recipe->environment.items[0], "LEVEL=3");
    sink_free(sink);
}

TEST(a_failure_ends_the_session_and_the_cleanup_still_runs)
{
    struct recipe recipe = recipe_of("x bad!");
    recipe.cleanup = "cleanup";
    struct sink *sink = measure(&(struct side){&recipe, .recipe_count = 1}, 1, "bad! cleanup ", false);
    assert_int_equal(sink_run(sink, 0)->state, RUN_FAILED);
    assert_true(caveats_have(&sink_run(sink, 0)->caveats, CAVEAT_WORKLOAD_FAILED));
    sink_free(sink);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sides_take_turns_inside_their_fixtures),
        cmocka_unit_test(a_run_is_a_list_of_recipes),
        cmocka_unit_test(a_failure_ends_the_session_and_the_cleanup_still_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
