"""Where perf's output does not mean what it seems to, and CPUs with two kinds of core."""

import pytest

from conftest import BINARY
from importing import caveats, load, means, save, stats
from test_counters import NOOP, make_pmu, opened


def repeated(rate):
    return (" Performance counter stats for 'app' (4 runs):\n\n"
            "             20.00 msec task-clock     #    0.677 CPUs utilized      ( +- 10.00% )\n"
            f"            200000      page-faults    #   {rate}      ( +- 5.00% )\n\n"
            "            0.0300 +- 0.0100 seconds time elapsed  ( +- 33.33% )\n")


def test_the_means_of_repeated_runs_are_believed_where_the_rates_agree(benchdb):
    load(benchdb, repeated("10.000 M/sec"))
    assert benchdb.sql("SELECT n, mean, stddev FROM stats WHERE metric = 'page-faults'") == [(4, 200000, 20000)]


def test_the_last_run_is_not_taken_for_the_mean(benchdb):
    assert "as it did here" in benchdb("import", save(benchdb, repeated("16.000 M/sec"))).stderr
    assert benchdb.sql("SELECT metric, n, mean, stddev FROM stats WHERE metric <> 'wall-time' ORDER BY 1") == [
        ("page-faults", 1, 200000, None), ("task-clock", 4, pytest.approx(0.0125), pytest.approx(0.004))]


@pytest.mark.parametrize("width, rate, expected", [
    (39, "53.778", {"app": (3, 54)}), (36, "53.778", {"app": (1, 54)}), (39, "91.823", {})])
def test_the_wider_text_since_6_2_has_means_unless_its_rates_disagree(benchdb, width, rate, expected):
    load(benchdb, " Performance counter stats for 'app' (3 runs):\n\n"
         f"   1.00 msec task-clock     {'#    0.826 CPUs utilized':{width}}( +-  4.76% )\n"
         f"     54      page-faults    {f'#   {rate} K/sec':{width}}( +-  1.07% )\n\n"
         "   0.00121 +- 0.00005 seconds time elapsed\n")
    assert stats(benchdb, "page-faults") == expected


def totals(elapsed_error="0.00169"):
    """What perf 6.3.10 printed for ten runs of 193 page faults."""
    return (" Performance counter stats for 'gzip -kf numbers' (10 runs):\n\n"
            "            718.38 msec task-clock     #    9.903 CPUs utilized      ( +-  9.40% )\n"
            "              1929      page-faults    #    4.878 K/sec              ( +-  9.58% )\n\n"
            f"           0.07254 +- {elapsed_error} seconds time elapsed\n")


def test_the_totals_of_repeated_runs_are_divided_by_their_number(benchdb):
    assert "the totals of all runs" in benchdb("import", save(benchdb, totals())).stderr
    assert benchdb.sql("SELECT metric, n, mean, stddev FROM stats WHERE metric <> 'wall-time' ORDER BY 1") == [
        ("page-faults", 10, 192.9, None), ("task-clock", 10, pytest.approx(0.071838), None)]


@pytest.mark.parametrize("output, printed", [
    (totals(elapsed_error="0.0126"), 1929),
    ("360.84,msec,task-clock,14.52%,360838715,100.00,5.001,CPUs utilized\n"
     "962,,page-faults,14.13%,360838715,100.00,4.549,K/sec\n", 962),
    (" Performance counter stats for 'app' (5 runs):\n\n   962      page-faults      ( +- 14.13% )\n\n"
     "   0.076063 +- 0.000855 seconds time elapsed\n", 962)])
def test_what_may_be_totals_is_kept_out_of_the_statistics(benchdb, output, printed):
    assert "kept out of the statistics" in benchdb("import", save(benchdb, output)).stderr
    assert benchdb.value("SELECT value FROM samples WHERE metric = 'page-faults'") == printed
    assert stats(benchdb, "page-faults") == stats(benchdb, "task-clock") == {}


def test_no_mean_is_claimed_where_nothing_shows_one(benchdb):
    assert "does not show" in benchdb("import", save(benchdb, "900,,cycles,2.00%,5,100.00,,\n")).stderr
    assert benchdb.sql("SELECT value FROM samples") == [(900,)]


def test_the_default_event_cpu_cycles_is_cycles(benchdb):
    load(benchdb, "7,,cpu-cycles:u,9,100.00,1.0,GHz  cycles_frequency\n"
         "4,,cpu_core/cpu-cycles/,3,75.00,,\n8,,cpu_atom/cpu-cycles/,1,25.00,,\n")
    assert means(benchdb) == {"cycles:u": 7, "cpu_core/cycles/": 4, "cpu_atom/cycles/": 8, "cycles": 5}


def test_a_clock_that_stays_at_zero_has_no_value(benchdb):
    load(benchdb, "0.00,msec,cpu-clock,1200000000,100.00,,\n5,,cs,9,100.00,,\n")
    assert stats(benchdb, "cpu-clock") == {} and caveats(benchdb) >= {"not_counted"}


def test_a_ratio_uses_only_the_intervals_that_have_both_counts(benchdb):
    load(benchdb, "".join(f"{second}.000000000,{joules},Joules,power/energy-pkg/,9,100.00,,\n"
                          f"{second}.000000000,{time},ns,duration_time,9,100.00,,\n"
                          for second, joules, time in [(1, "10.00", 10**9), (2, "50.00", "<not counted>"),
                                                       (3, "<not counted>", 10**9), (4, "20.00", 10**9)]))
    assert benchdb.value("SELECT value FROM derived WHERE metric = 'watts'") == pytest.approx(15)


@pytest.mark.parametrize("atom, core, expected", [
    ("<not counted>,,cpu_atom/cycles/,0,0.00", "5,,cpu_core/cycles/,8,100.00", set()),
    ("5,,cpu_atom/cycles/,2,25.00", "5,,cpu_core/cycles/,6,75.00", set()),
    ("5,,cpu_atom/cycles/,3,0.03", "5,,cpu_core/cycles/,9981,99.81", set()),
    ("5,,cpu_atom/cycles/,1,12.50", "5,,cpu_core/cycles/,3,37.50", {"multiplexed"})])
def test_a_hybrid_cpu_has_only_the_caveats_of_its_combined_count(benchdb, atom, core, expected):
    load(benchdb, f"{atom},,\n{core},,\n")
    assert caveats(benchdb) - {"add_counter_repetitions"} == expected


def test_one_kind_of_core_alone_needs_pinning(benchdb):
    load(benchdb, "<not counted>,,cpu_atom/cycles/,0,0.00,,\n5,,cs,9,100.00,,\n")
    assert benchdb.value("SELECT message FROM caveats WHERE kind = 'not_counted'").endswith("on that kind of core")


@pytest.mark.parametrize("noise", ["", "0.00%,"])
def test_an_import_gets_no_advice_about_our_options(benchdb, noise):
    load(benchdb, f"5,,cycles,{noise}9,50.00,,\n")
    assert benchdb.value("SELECT message FROM caveats WHERE kind = 'multiplexed'").endswith("fewer events at once")


def test_an_event_is_compared_under_either_of_its_names(benchdb):
    for cycles, branches in ("cycles", "branch-instructions"), ("cpu-cycles", "branches"):
        load(benchdb, f"800,,{cycles}:u,9,100.00,,\n400,,instructions:u,9,100.00,,\n"
             f"50,,{branches},9,100.00,,\n5,,branch-misses,9,100.00,,\n")
    assert benchdb.sql("SELECT metric, value FROM derived ORDER BY 1") == (
        [("branch-miss-rate", 0.1)] * 2 + [("ipc:u", 0.5)] * 2)
    for runs in ("1", "2"), ("2", "1"):
        for metric in "cycles:u", "cpu-cycles":
            shown = benchdb("compare", *runs, "--metric", metric, "--format", "json").stdout
            assert "missing_" not in shown and "not_judged" not in shown and "cycles:u" in shown


def test_arms_two_kinds_of_core_are_asked_by_their_own_event_numbers(benchdb):
    for name, number, cpus in ("armv8_cortex_a55", "4008", "0"), ("armv8_cortex_a76", "4009", "1"):
        env = make_pmu(benchdb, name, {"type": number, "cpus": cpus, "format/event": "config:0-15",
                                       "events/inst_retired": "event=0x0008"})
    asked = opened(benchdb, [BINARY, "run", "-r", "1", "-e", "instructions:u", NOOP], env)
    assert {(int(call[0], 0), int(call[1], 0)) for call in asked} == {(4008, 8), (4009, 8)}
