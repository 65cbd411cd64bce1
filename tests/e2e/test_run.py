"""`run`: the plan, how the workload is started, and how a run ends."""

import os
import pty
import signal
import subprocess
from contextlib import suppress

import pytest
from conftest import SANITIZED, workload
from processes import lines, state, wait_until

NOOP = workload("noop")
both_collectors = pytest.mark.parametrize("collector", ["native", "perf"])


def kinds(benchdb):
    return {kind for kind, in benchdb.sql("SELECT kind FROM caveats")}


def test_groups_run_inside_repetitions(benchdb):
    options = ["-e", "task-clock, {cycles,instructions},branches", "--group-size", 1, "-r", 2, "--warmup", 1]
    plan = benchdb.json("run", "--dry-run", *options, "--", NOOP)
    assert not benchdb.db.exists()
    benchdb("run", *options, "--", NOOP)
    stored = benchdb.sql("SELECT warmup, group_index, repetition, events FROM executions ORDER BY execution_id")
    assert stored == [(row["warmup"], row["group_index"], row["repetition"], row["events"]) for row in plan]
    assert [row[:3] for row in stored] == [(1, 1, 1)] + [(0, group, r) for r in (1, 2) for group in (1, 2, 3)]
    assert benchdb.sql("SELECT design, schedule, state FROM runs") == [
        ("grouped_repeated_separate_executions", "strong_kernel_groups", "complete")]
    assert benchdb.value("SELECT n FROM stats WHERE metric LIKE 'task-clock%'") == 2
    assert "separate_executions" in kinds(benchdb)


@pytest.mark.parametrize("options, cause", [
    (["-e", "cylces"], "cycles"), (["-e", ""], "empty"), (["-e", "{cs"], "}"), (["-e", "nosuch/x/"], "nosuch"),
    (["-e", "cycles:z"], "cycles:z"), (["-e", "cylces", "--collector", "perf"], "cycles"),
    (["-e", "cs," * 22000 + "cs"], "64 KiB"), (["-r", 0], "repetitions"), (["--group-size", 101], "group-size"),
    (["-r", 600000, "-e", "cs,faults", "--group-size", 1], "1,000,000"), (["--cpu", "1000"], "--cpu"),
    (["--input", "absent"], "absent"), (["--input", "/dev/stdin"], "pipe"), (["--label", "7"], "label"),
    (["--tag", "bare"], "tag"), (["--param", "n=1,2"], "{n}"), (["--param", "n=3..1"], "3..1"),
], ids=lambda value: str(value)[:30])
def test_bad_options_fail_before_anything_happens(benchdb, options, cause):
    assert cause in benchdb("run", "--cleanup", "touch ran", *options, "--", "touch", "ran", status=2).stderr
    assert not list(benchdb.folder.iterdir())


def test_a_bad_database_path_fails_before_anything_runs(benchdb):
    assert benchdb("run", "--db", "absent/x.db", "--", "touch", "ran", status=None).returncode in (2, 4)
    assert not list(benchdb.folder.iterdir())


@both_collectors
def test_the_workload_gets_its_words_input_and_environment_untouched(benchdb, collector):
    benchdb.write("in", "data\n")
    script = 'cat >> seen; printf "%s\\n" "$1" "$A" "$LC_ALL" "$PATH" >> seen; echo noise'
    done = benchdb("run", "-r", 2, "-e", "cs", "--collector", collector, "--input", "in", "--", "A=x y", "sh", "-c",
                   script, "sh", "$HOME; *", env={"LC_ALL": "POSIX", "TOKEN": "hush-hush"})
    assert lines(benchdb.folder / "seen") == ["data", "$HOME; *", "x y", "POSIX", os.environ["PATH"]] * 2
    assert "noise" not in done.stdout.splitlines()
    assert benchdb.value("SELECT value FROM host_facts WHERE key = 'environment'") == "A='x y'"
    assert b"hush-hush" not in benchdb.db.read_bytes()


def test_shell_cpu_and_show_output(benchdb):
    cpu = max(os.sched_getaffinity(0))
    done = benchdb("run", "-r", 1, "--cpu", cpu, "--show-output", "--shell", "cat /proc/self/status | grep _list")
    assert f"Cpus_allowed_list:\t{cpu}\n" in done.stdout


def test_setup_prepare_and_cleanup_surround_the_executions(benchdb):
    benchdb("run", "-r", 2, "-w", 1, "--setup", "echo s >> log", "--prepare", "echo p >> log", "--cleanup",
            "echo c >> log", "--shell", "echo x >> log")
    assert "".join(lines(benchdb.folder / "log")) == "spxpxpxc"


def test_a_failed_prepare_stops_the_run_and_still_cleans_up(benchdb):
    done = benchdb("run", "--prepare", "echo no room; false", "--cleanup", "touch clean", "touch", "ran", status=3)
    assert "prepare" in done.stderr and "no room" in done.stderr
    assert (benchdb.folder / "clean").exists() and not (benchdb.folder / "ran").exists()


def test_for_repeats_until_the_time_is_used(benchdb):
    benchdb("run", "--for", "0.3s", "--", NOOP)
    assert benchdb.sql("SELECT DISTINCT state FROM executions") == [("complete",)]
    assert benchdb.value("SELECT design FROM runs") == "repeated"


@both_collectors
@pytest.mark.parametrize("command, cause, ending", [
    (["sh", "-c", "echo unrecognized subcommand >&2; exit 2"], "unrecognized subcommand\n", (2, None)),
    (["sh", "-c", "kill -TERM $$"], "SIGTERM", (None, signal.SIGTERM)),
    (["./absent"], "No such file", (None, None)),
])
def test_a_failed_workload_never_becomes_a_result(benchdb, collector, command, cause, ending):
    times = int(os.environ.get("BENCHDB_TEST_REPEATS", 5))
    for _ in range(times):
        assert cause in benchdb("run", "-e", "faults", "--collector", collector, "--", *command, status=3).stderr
    assert benchdb.sql("SELECT state, count(*) FROM runs GROUP BY 1") == [("failed", times)]
    assert benchdb.sql("SELECT DISTINCT exit_code, signal FROM executions WHERE state = 'failed'") == [ending]
    assert benchdb.value("SELECT count(*) FROM samples WHERE in_stats") == 0
    assert "workload_failed" in kinds(benchdb)


def test_ignore_failure_accepts_exits_but_not_signals(benchdb):
    benchdb("run", "--ignore-failure", "--", "false")
    assert benchdb.value("SELECT n FROM stats WHERE metric = 'wall-time'") == 3
    benchdb("run", "--ignore-failure", "--shell", "kill -KILL $$", status=3)


def test_much_stderr_and_a_daemon_do_not_hang_it(benchdb):
    script = "sleep 60 & echo $! > pid; head -c 5000000 /dev/zero >&2; echo the end >&2; exit 1"
    assert "the end\n" in benchdb("run", "--shell", script, status=3, timeout=30).stderr
    assert state(lines(benchdb.folder / "pid")[0]) == "Z"


HANGS_THE_THIRD_TIME = """
echo x >> count
[ "$(wc -l < count)" -lt 3 ] && exec sleep 0.5
trap '' INT
sleep 60 & echo $! >> pids
setsid sleep 60 & echo $! >> pids
echo $$ >> pids
wait
"""


@pytest.mark.parametrize("collector, number", [("native", signal.SIGINT), ("perf", signal.SIGTERM),
                                               ("native", signal.SIGKILL)])
def test_a_signal_keeps_what_was_finished_and_leaves_no_process(benchdb, collector, number):
    pids = benchdb.folder / "pids"
    with benchdb.start("run", "-r", 5, "--collector", collector, "--cleanup", "touch clean", "--shell",
                       HANGS_THE_THIRD_TIME, start_new_session=True) as process:
        wait_until(lambda: len(lines(pids)) == 3)
        os.killpg(process.pid, number)
        process.communicate(timeout=30)
    assert process.returncode == -number
    wait_until(lambda: all(state(pid) == "Z" for pid in lines(pids)))
    assert (benchdb.folder / "clean").exists() == (number != signal.SIGKILL)
    benchdb("run", "--", NOOP)
    assert benchdb.value("SELECT state FROM runs WHERE run_id = 1") == "interrupted"
    assert benchdb.value("SELECT n FROM stats WHERE run_id = 1 AND metric = 'wall-time'") == 2


def test_a_timeout_ends_the_whole_group(benchdb):
    done = benchdb("run", "--timeout", "0.5s", "--shell", "sleep 60 & echo $! > pid; wait", status=3, timeout=30)
    assert "timed out" in done.stderr
    assert state(lines(benchdb.folder / "pid")[0]) == "Z"
    assert benchdb.value("SELECT state FROM executions WHERE repetition = 1") == "timed_out"


def test_a_suspended_execution_is_repeated(benchdb):
    pids = benchdb.folder / "pids"
    with benchdb.start("run", "-r", 1, "--shell", "echo $$ >> pids; until [ -e go ]; do :; done") as process:
        wait_until(lambda: lines(pids))
        process.send_signal(signal.SIGTSTP)
        wait_until(lambda: state(lines(pids)[0]) == state(process.pid) == "T")
        benchdb.write("go", "")
        process.send_signal(signal.SIGCONT)
        process.communicate(timeout=30)
    assert benchdb.sql("SELECT warmup, state FROM executions ORDER BY 1") == [(0, "complete"), (1, "complete")]


@pytest.mark.skipif(SANITIZED, reason="the sanitizers' own memory is inherited")
def test_max_rss_is_the_workloads_own(benchdb):
    benchdb("run", "-r", 300, "--", NOOP)
    benchdb("run", "--", workload("touch"), 10000)
    (small,), (large,) = benchdb.sql("SELECT max FROM stats WHERE metric = 'max-rss' ORDER BY run_id")
    assert small < 1e6
    assert large == pytest.approx(10000 * os.sysconf("SC_PAGESIZE"), rel=0.05)


def test_a_scan_makes_a_benchmark_of_each_combination(benchdb):
    benchdb("run", "-r", 2, "--name", "scan{a}", "--param", "a=1..2", "--param", "b=x,y z", "--",
            "sh", "-c", 'echo "$0$1" >> log', "{a}", "{b}")
    assert lines(benchdb.folder / "log") == ["1x", "1y z", "2x", "2y z"] * 2
    assert benchdb.sql("SELECT key, value FROM parameters WHERE benchmark = 'scan2/b=y z' ORDER BY 1") == [
        ("a", "2"), ("b", "y z")]
    assert benchdb.sql("SELECT n FROM stats WHERE metric = 'wall-time'") == [(2,)] * 4


def test_a_setup_with_a_parameter_is_in_force_for_its_own_executions(benchdb):
    benchdb("run", "-r", 2, "--param", "n=1,2", "--setup", "echo {n} > built", "--shell", "cat built >> log")
    assert lines(benchdb.folder / "log") == ["1", "2", "1", "2"]


HARNESS = "printf 'goos: linux\\nBenchmarkSum-2 \\t1000\\t 250 ns/op\\nPASS\\n'"


def test_a_harness_is_read_or_said_to_be_discarded(benchdb):
    assert "--read-output" in benchdb("run", "--shell", HARNESS).stdout
    benchdb("run", "--read-output", "-w", 1, "--shell", HARNESS)
    assert benchdb.sql("SELECT n, median FROM stats WHERE benchmark LIKE '%Sum%' AND benchmark NOT LIKE 'printf%'") == [
        (3, pytest.approx(250e-9))]
    assert "echo hello" in benchdb("run", "--read-output", "--", "echo", "hello", status=2).stderr


def test_a_scan_keeps_a_harnesss_results_apart(benchdb):
    benchdb("run", "--read-output", "--name", "p", "--param", "n=1,2", "--shell", HARNESS.replace("250", "{n}"))
    assert benchdb.sql("SELECT substr(benchmark, -4), median FROM stats WHERE benchmark LIKE '%Sum%' ORDER BY 1") == [
        ("/n=1", pytest.approx(1e-9)), ("/n=2", pytest.approx(2e-9))]


def test_an_execution_slowed_by_sampling_its_output_does_not_count(benchdb):
    benchdb("run", "-r", 2, "--", "head", "-c", 100_000_000, "/dev/zero")
    assert benchdb.sql("SELECT warmup, count(*) FROM executions GROUP BY 1") == [(0, 2), (1, 1)]


def test_a_terminal_gets_a_progress_line(benchdb):
    ours, theirs = pty.openpty()
    shown = b""
    with benchdb.start("run", "--", "sleep", 0.15, stderr=theirs, stdout=subprocess.DEVNULL, env={"TERM": "xterm"}):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"2/3" in shown and b"s left" in shown and shown.endswith(b"\r\x1b[K")
    assert benchdb("run", "--", NOOP).stderr == ""
