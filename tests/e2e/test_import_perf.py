"""perf stat's three forms, as people save them."""

import shutil
import subprocess

import pytest
from pytest import approx

from importing import caveats, failures, load, means, refusal, stats

TEXT = """\
$ perf stat ./app
hello from the workload: 12 items

 Performance counter stats for './app':

{clock:>18} msec task-clock                #    0{mark}998 CPUs utilized
{faults:>18}      page-faults               #    4{mark}980 K/sec
{cycles:>18}      cycles                    #    3{mark}100 GHz
                                                  #    0{mark}25  stalled cycles per insn  (75{mark}50%)
   <not supported>      branches

       1{mark}252000000 seconds time elapsed

       1{mark}200000000 seconds user
       0{mark}050000000 seconds sys

"""
PLAIN = TEXT.format(clock="1,250.50", faults="6,227", cycles="4,100,200", mark=".")


def rows(*lines):
    return "".join(line + "\n" for line in lines)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "@", " ", "::", " | "])
def test_any_separator(benchdb, separator):
    load(benchdb, rows("4.50,msec,task-clock,4500000,100.00,0.9,CPUs utilized",
                       "700,,cpu/event=0x3c+umask=0x1/u,4500000,100.00,,",
                       "<not counted>,,cycles,0,100.00,,").replace(",", separator).replace("+", ","))
    assert means(benchdb) == {"task-clock": 0.0045, "cpu/event=0x3c,umask=0x1/u": 700}
    assert benchdb.sql("SELECT status, value FROM samples WHERE metric = 'cycles'") == [("not_counted", None)]


@pytest.mark.parametrize("row", [
    "4.500000,task-clock",
    "4.500000,task-clock,0.20%",
    "4.500000,,task-clock",
    "4.500000,,task-clock,4500000,100.00",
    "4.500000,,task-clock,4500000,100.00,0.9,CPUs utilized,,,,",
    "4.50,msec,task-clock:u,4500000,100.00,0.9,CPUs utilized",
    "4500000,,task-clock,4500000,100.00,0.9,CPUs utilized",
    "4,50,msec,task-clock,2,33%,4500000,100,00,0,CPUs utilized",
    "4,50;msec;task-clock;4500000;100,00;0;CPUs utilized",
    '{"counter-value" : "4,500000", "unit" : "msec", "event" : "task-clock", "pcnt-running" : 100,00}',
    '{"counter-value" : "4500000.000000", "unit" : "", "event" : "task-clock", "event-runtime" : 4500000}',
    "          4.500000      task-clock (msec)         #    0.998 CPUs utilized",
])
def test_every_layout_of_task_clock(benchdb, row):
    load(benchdb, rows(row))
    assert benchdb.sql("SELECT unit, mean FROM stats") == [("s", 0.0045)]


@pytest.mark.parametrize("clock, faults, cycles, mark", [
    ("1,250.50", "6,227", "4,100,200", "."), ("1.250,50", "6.227", "4.100.200", ","),
    ("1250.50", "6227", "4100200", "."), ("1\u202f250,50", "6\u202f227", "4\u202f100\u202f200", ","),
    ("1 250,50", "6 227", "4 100 200", ","), ("1'250.50", "6'227", "4'100'200", "."),
    ("1,250.50", "6,227", "41,00,200", ".")])
def test_text_in_every_locale(benchdb, clock, faults, cycles, mark):
    load(benchdb, TEXT.format(clock=clock, faults=faults, cycles=cycles, mark=mark))
    assert means(benchdb) == {"task-clock": 1.2505, "page-faults": 6227, "cycles": 4100200,
                              "wall-time": 1.252, "user-time": 1.2, "system-time": 0.05}
    assert benchdb.value("SELECT running_pct FROM samples WHERE metric = 'cycles'") == 75.5
    assert caveats(benchdb) == {"multiplexed", "not_supported", "add_counter_repetitions"}


def test_appended_outputs_are_repetitions_of_their_commands(benchdb):
    load(benchdb, "# started on Tue Mar  5 08:15:00 2024\n" + PLAIN + PLAIN.replace("./app", "./other") + PLAIN)
    assert benchdb.sql("SELECT benchmark, n FROM stats WHERE metric = 'cycles' ORDER BY 1") == [
        ("./app", 2), ("./other", 1)]
    assert benchdb.sql("SELECT repetition FROM executions ORDER BY execution_id") == [(1,), (1,), (2,)]
    assert benchdb.value("SELECT time FROM runs") == 1709626500


@pytest.mark.parametrize("copies", [2, 3, 50_000])
def test_rows_that_repeat_without_a_header_are_repetitions(benchdb, copies):
    load(benchdb, "".join(rows(f"{n},,cycles,9,100.00,,", "5,,cs,9,100.00,,", "7,,cycles,4,44.00,,")
                          for n in range(copies)))
    assert benchdb.sql("SELECT n, mean FROM stats WHERE metric = 'cycles'") == [(copies, approx((copies - 1) / 2))]
    assert benchdb.sql("SELECT count(*), max(repetition) FROM raw_rows") == [(3 * copies, copies)]


def test_an_event_named_twice_counts_once(benchdb):
    load(benchdb, rows("100,,cycles,400,40.00,,", "50,,instructions,400,40.00,,", "120,,cycles,600,60.00,,"))
    assert benchdb.sql("SELECT value, in_stats FROM samples WHERE metric = 'cycles' ORDER BY 1") == [(100, 0), (120, 1)]


@pytest.mark.parametrize("label", ["         summary,", ""])
def test_intervals_and_cpus_add_up_but_totals_do_not(benchdb, label):
    output = rows(*(f"     {second}.000100000,CPU{cpu},{10 * second + cpu},,cs,9,100.00,,"
                    for second in (1, 2) for cpu in (0, 1)),
                  f"{label}CPU0,30,,cs,18,100.00,,", f"{label}CPU1,32,,cs,18,100.00,,")
    load(benchdb, output + output)
    assert benchdb.sql("SELECT n, mean FROM stats") == [(2, 62)]
    assert benchdb.sql("SELECT scope, interval_s FROM samples WHERE value = 21")[0] == ("CPU1", 2.0001)
    assert "system_wide_scope" in caveats(benchdb)


@pytest.mark.parametrize("prefix, scope", [
    ("S0-D0-C1,2,", "S0-D0-C1"), ("S0-D0-C1,", "S0-D0-C1"), ("S0-D0-L3-ID0,8,", "S0-D0-L3-ID0"), ("N0,16,", "N0"),
    ("my,app-412,", "my,app-412"), ('"quoted-7,', '"quoted-7')])
def test_scopes(benchdb, prefix, scope):
    load(benchdb, rows(prefix + "55,,cs,9,100.00,,"))
    assert benchdb.sql("SELECT scope, value FROM samples") == [(scope, 55)]


def test_each_cgroup_is_a_benchmark(benchdb):
    load(benchdb, rows("10,,cycles,web,9,100.00,,", "20,,cycles,db,9,100.00,,", "40,,cycles,,9,100.00,,"),
         "--name", "up")
    assert dict(benchdb.sql("SELECT benchmark, mean FROM stats")) == {"up cgroup=web": 10, "up cgroup=db": 20, "up": 40}


@pytest.mark.parametrize("atom, core, whole", [
    ("1000,,cpu_atom/cycles/u,250,25.00", "2000,,cpu_core/cycles/u,750,75.00", 1750),
    ("1000,,cpu_atom/cycles:u/,800,100.00", "2000,,cpu_core/cycles:u/,400,100.00", 3000),
    ("<not counted>,,cpu_atom/cycles/u,0,0.00", "2000,,cpu_core/cycles/u,750,100.00", 2000)])
def test_a_hybrid_cpu_gets_one_combined_metric(benchdb, atom, core, whole):
    load(benchdb, rows(atom, core))
    assert means(benchdb)["cycles:u"] == whole
    assert benchdb.value("SELECT count(DISTINCT metric) FROM samples") == 3


def test_repeated_runs_give_a_summary_and_no_samples(benchdb):
    load(benchdb, rows(" Performance counter stats for 'app' (4 runs):", "",
                       "             1,000      cycles   # 1.0 GHz  cycles_frequency  ( +-  1.00% )  (50.00%)", "",
                       "            0.2000 +- 0.0050 seconds time elapsed  ( +-  2.50% )"))
    assert benchdb.sql("SELECT metric, n, mean, stddev FROM stats ORDER BY 1") == [
        ("cycles", 4, 1000, 20), ("wall-time", 4, 0.2, 0.01)]
    assert benchdb.value("SELECT count(*) FROM samples") == 0
    assert caveats(benchdb) == {"multiplexed"}


@pytest.mark.parametrize("ending", ["", ",,", ",3.1,GHz"])
def test_a_whole_last_row_needs_no_line_break(benchdb, ending):
    load(benchdb, f"5,,cs,9,100.00{ending}\n1234,,cycles,9,100.00{ending}")
    assert means(benchdb) == {"cs": 5, "cycles": 1234}


@pytest.mark.parametrize("chatter", [
    "name,value\nrows,12", "Benchmark\tresult", '{"level": "info"}', "[{oops", "1,2,3,4,5.00", "1234 cycles", "#,x",
    "perf stat -e cycles,instructions,branches ./app", "\x1b[32mdone\x1b[0m\r100%"])
@pytest.mark.parametrize("output", [rows("6227,,page-faults,9,100.00,,"), PLAIN], ids=["csv", "text"])
def test_a_workloads_output_changes_nothing(benchdb, chatter, output):
    load(benchdb, f"{chatter}\n{output}" * 2)
    assert benchdb.sql("SELECT n, mean FROM stats WHERE metric = 'page-faults'") == [(2, 6227)]
    assert benchdb.value("SELECT count(DISTINCT benchmark) FROM samples") == 1


@pytest.mark.parametrize("row", ["     {}.000100000,5,,cs,9,100.00,,", "     {}.000100000          5      cs"])
def test_the_rows_behind_an_interrupt_count(benchdb, row):
    load(benchdb, rows(row.format(1), "12 files done", "^C" + row.format(2)))
    assert means(benchdb) == {"cs": 10}
    benchdb("rm", "1")
    assert "line 2: this row" in refusal(benchdb, rows(row.format(1), "working" + row.format(2)))


def test_a_sentence_between_the_rows_is_no_count(benchdb):
    load(benchdb, PLAIN.replace("   <not", "42 files done\n   <not"))
    assert len(means(benchdb)) == 6


def test_other_events_behind_intervals_are_no_totals(benchdb):
    load(benchdb, rows("1.000100000,5,,cs,9,100.00,,", "70,,faults,9,100.00,,"))
    assert means(benchdb) == {"cs": 5, "faults": 70}


def test_raw_rows_are_perfs_lines_only(benchdb):
    lines = ["9;;instructions;9;100.00;1.70;insn per cycle", ";;;;0.32;stalled cycles per insn"]
    load(benchdb, rows("took;12;ms", *lines, "done"))
    assert [line for line, in benchdb.sql("SELECT line FROM raw_rows")] == lines


@pytest.mark.parametrize("separator", ":-_/=")
def test_a_separator_that_is_also_in_the_names(benchdb, separator):
    counts = {"page-faults:u": 7, "sched:sched_switch": 8, "cpu/event=0x3c/u": 9, "L1-dcache-load-misses": 10}
    load(benchdb, rows(*(f"{n},,{event},4500,100.00,,".replace(",", separator) for event, n in counts.items())))
    assert means(benchdb) == counts


def test_a_json_row_behind_an_open_line_of_the_workload(benchdb):
    load(benchdb, rows('done: 10{"counter-value" : "5", "event" : "cs"}'))
    assert means(benchdb) == {"cs": 5}


@pytest.mark.parametrize("output", [rows("6227,,page-faults,9,100.00,,"), PLAIN], ids=["csv", "text"])
def test_a_crashed_workload_is_no_result(benchdb, output):
    crashed = "./app: Segmentation fault\n" + output.replace("227", "000")
    load(benchdb, output + crashed + output)
    assert list(stats(benchdb, "page-faults").values()) == [(2, 6227)]
    assert benchdb.sql("SELECT state, signal FROM executions") == [
        ("complete", None), ("failed", 11), ("complete", None)]
    assert len(failures(benchdb)) == 1


@pytest.mark.parametrize("content", [rows("^Csleep: Interrupt", "5,,cs,9,100.00,,"),
                                     rows("1.000100000,5,,cs,9,100.00,,", "app: Killed")])
def test_counts_that_hold_despite_a_signal_are_kept_with_a_caveat(benchdb, content):
    load(benchdb, content)
    assert means(benchdb) == {"cs": 5}
    assert failures(benchdb) == ["perf stat"]


def test_a_harness_s_results_behind_perf_s_rows(benchdb):
    load(benchdb, PLAIN + rows("BenchmarkA-8\t100\t5 ns/op"))
    assert stats(benchdb) == {"./app": (1, 1.252), "BenchmarkA-8": (1, 5e-9)}


@pytest.mark.parametrize("content, message", [
    (rows("5,,cs,9,100.00,,") + "1234,,cyc", "line 2: the file is cut off"),
    (rows("5,,cs,9,100.00,,") + "1234,,cycles,9,100.0", "line 2: the file is cut off"),
    (rows("5,,cs,9,100.00,,") + "1234,,cycles,9,100.00,3.1,GH", "line 2: the file is cut off"),
    (rows("5,,cs,9,100.00,,", ",,cycles,9,100.00,,"), "line 2: this row of perf stat is damaged"),
    (rows("5,,cs,9,100.00,,", "1234,,cycles", "7,,faults,9,100.00,,"), "line 2: this row of perf stat is damaged"),
    (rows("working...1234,,cycles,9,100.00,,", "5,,cs,9,100.00,,"), "line 1: this row of perf stat is damaged"),
    (rows('{"counter-value" : "5", "event" : "cs"}') + '{"counter-val', "line 2: the file is cut off"),
    (PLAIN[:PLAIN.index("   <not")], "starts on line 4 is cut off"),
    (PLAIN.replace("6,227", "6,2x7"), "line 7: this row of perf stat is damaged"),
    (PLAIN.replace("1,250.50", "1.250"), "line 6: this row of perf stat is damaged, or its number could be read two"),
    (rows(" time,GHz,insn per cycle,", "     1.000100000,3.1,1.20,"), "--metric-only"),
])
def test_bad_files_are_refused(benchdb, content, message):
    assert message in refusal(benchdb, content)


@pytest.mark.parametrize("form", [["-x,"], ["-j"], []], ids=["csv", "json", "text"])
@pytest.mark.parametrize("mode", [[], ["-r", "3"], ["-I", "20"]], ids=["once", "repeated", "intervals"])
def test_the_real_perf(benchdb, form, mode):
    path = benchdb.folder / "perf.out"
    command = ["perf", "stat", *form, *mode, "-e", "task-clock,page-faults", "-o", path, "sleep", "0.05"]
    if not shutil.which("perf") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("perf cannot count this here")
    benchdb("import", path)
    found = {metric.removesuffix(":u"): mean for metric, mean in means(benchdb).items()}
    assert 0 < found["task-clock"] < 5 and 10 < found["page-faults"] < 10_000
    assert benchdb.value("SELECT execution_count FROM runs") == 1
