"""--collector valgrind, with the installed valgrind and with the one that $NEWER_VALGRIND names."""

import os
import platform
import shutil
import signal
import subprocess
import time

import pytest
from conftest import ROOT, workload

LOOP, STARTS = workload("loop"), workload("starts")
COUNT = ("--collector", "valgrind")
MILLION = 1_000_000


@pytest.fixture
def counting(benchdb):
    if not shutil.which("valgrind"):
        pytest.skip("valgrind is not installed")
    (benchdb.folder / "tmp").mkdir(exist_ok=True)
    benchdb.env["TMPDIR"] = str(benchdb.folder / "tmp")
    return benchdb


@pytest.fixture(params=["installed", "newer"])
def either(counting, request):
    if request.param == "newer":
        counting.env["BENCHDB_VALGRIND"] = os.environ.get("NEWER_VALGRIND") or pytest.skip("$NEWER_VALGRIND is not set")
    return counting


def count(benchdb, *command):
    benchdb("run", *COUNT, "-r", 1, "--", *command)
    return benchdb.value("SELECT median FROM stats ORDER BY run_id DESC LIMIT 1")


def caveats(benchdb):
    return {kind for kind, in benchdb.sql("SELECT kind FROM caveats")} - {"add_counter_repetitions"}


def test_the_count_is_exact_and_all_that_is_stored(either):
    assert count(either, LOOP, 3 * MILLION) - count(either, LOOP, MILLION) == 4 * MILLION
    assert either.sql("SELECT DISTINCT metric FROM samples") == [("simulated-instructions",)]
    assert either.sql("SELECT DISTINCT primary_metric FROM benchmarks") == [("simulated-instructions",)]
    assert caveats(either) == {"simulated"}
    machine = either.value("SELECT DISTINCT machine FROM runs")
    assert machine.startswith(platform.machine()) and "glibc 2." in machine and "valgrind 3." in machine
    assert not os.listdir(either.env["TMPDIR"])


@pytest.mark.parametrize("way", ["fork", "_Fork", "vfork", "spawn", "exec", "fexecve", "execveat"])
def test_each_instruction_of_parent_and_child_counts_once(either, way):
    """Starting a program costs some 150,000 instructions; a loop counted twice or not at all would be 50%."""
    assert count(either, STARTS, way, 5 * MILLION, LOOP, 5 * MILLION) == pytest.approx(20 * MILLION, rel=0.05)
    assert caveats(either) == {"simulated"}


def test_a_process_keeps_the_counts_of_all_the_programs_that_it_becomes(either):
    total = count(either, STARTS, "exec", 5 * MILLION, STARTS, "exec", 5 * MILLION, STARTS, "fork", 5 * MILLION)
    assert total == pytest.approx(40 * MILLION, rel=0.05)


def test_a_shell_s_jobs_are_counted(either):
    total = count(either, "sh", "-c", f"{LOOP} 20000000 & {LOOP} 20000000 | cat; wait")
    assert total == pytest.approx(80 * MILLION, rel=0.02)
    assert caveats(either) == {"simulated"}


def test_a_fork_that_cannot_be_seen_is_pointed_out(counting):
    subprocess.run(["strip", "-o", counting.folder / "bare", STARTS], check=True)
    count(counting, "./bare", "fork", MILLION)
    assert "processes_miscounted" in caveats(counting)


def test_a_process_left_running_is_pointed_out(counting):
    count(counting, "sh", "-c", "mkfifo up; (echo >up; exec sleep 30) & read line <up")
    assert "still running" in counting.value("SELECT message FROM caveats WHERE kind = 'processes_miscounted'")


def test_a_count_that_repeats_is_taken_twice(counting):
    counting("run", *COUNT, "--", LOOP, MILLION)
    assert counting.sql("SELECT n, max - min FROM stats") == [(2, 0)]


def test_a_count_that_varies_is_taken_more_often(counting):
    counting.write("size", "100000")
    counting("run", *COUNT, "--prepare", "echo $(($(cat size) + 100000)) >size", "--shell", "--",
             f"read n <size; exec {LOOP} $n")
    assert counting.value("SELECT n FROM stats") == 10


@pytest.mark.parametrize("iterations, verdict", [(50_050_000, "worse"), (50_000_000, "same"), (49_950_000, "better")])
def test_ab_finds_a_tenth_of_a_percent(counting, iterations, verdict):
    result = counting.json("ab", *COUNT, "--threshold", 0.05, f"{LOOP} 50000000", f"{LOOP} {iterations}")
    assert (result["results"][0]["verdict"], result["results"][0]["n_base"]) == (verdict, 2)


def test_a_chosen_machine_name_stands(counting):
    counting("run", *COUNT, "-r", 1, "--machine", "mine", "--", LOOP)
    assert counting.value("SELECT machine FROM runs") == "mine"


def test_the_program_s_own_times_are_not_stored(counting):
    count(counting, "sh", "-c", 'echo "phase one" >&7; read ok <&7; echo "metric latency 3 ms" >&7')
    assert counting.sql("SELECT metric FROM stats") == [("simulated-instructions",)]
    assert "phases_without_counters" in caveats(counting)


def test_valgrind_s_own_settings_are_ignored(counting):
    plain = count(counting, LOOP, MILLION)
    counting.write(".valgrindrc", "--collect-atstart=no\n")
    assert count(counting, LOOP, MILLION) == plain


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the instruction is x86's")
@pytest.mark.parametrize("command", ["./wide", "./wide; true"])
def test_an_instruction_that_valgrind_lacks_is_named(either, command):
    either.write("wide.c", 'int main(void) { __asm__ volatile("vpxord %zmm0, %zmm0, %zmm0"); }')
    subprocess.run(["cc", "wide.c", "-o", "wide"], cwd=either.folder, check=True)
    message = either("run", *COUNT, "--shell", "--", command, status=3).stderr
    assert "valgrind lacks an instruction" in message and "0x62 0xF1" in message
    assert either.sql("SELECT count(*) FROM samples") == [(0,)]


def test_failures_are_the_workload_s(counting):
    assert "exited with status 7" in counting("run", *COUNT, "--", "sh", "-c", "exit 7", status=3).stderr
    assert "command not found" in counting("run", *COUNT, "--", "no-such-program", status=3).stderr
    assert "could not count" in counting("run", *COUNT, "-i", "--", "./no-such-program", status=3).stderr
    assert "timed out" in counting("run", *COUNT, "--timeout", "0.3", "--", "sleep", 60, status=3).stderr
    assert not os.listdir(counting.env["TMPDIR"])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_leaves_no_files(counting, ending):
    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with counting.start("run", *COUNT, "--", "sh", "-c", ": >up; while :; do :; done") as process:
        wait_until((counting.folder / "up").exists)
        process.send_signal(ending)
    wait_until(lambda: not os.listdir(counting.env["TMPDIR"]))


def test_a_missing_valgrind_is_named(benchdb):
    message = benchdb("run", *COUNT, "--", LOOP, env={"PATH": "/nowhere"}, status=4).stderr
    assert "cannot find valgrind" in message and "apt install valgrind" in message
    assert "version" in benchdb("run", *COUNT, "--", LOOP, env={"BENCHDB_VALGRIND": "true"}, status=4).stderr


@pytest.mark.parametrize("option", [["-e", "cycles"], ["-a"], ["--energy"], ["--read-output"]])
def test_what_needs_the_real_machine_is_refused(benchdb, option):
    assert "counts only simulated-instructions" in benchdb("run", *COUNT, *option, "--", LOOP, status=2).stderr


PROGRAM = """
#include "%s"
__attribute__((noinline)) void steady(void) { spin(20000000); }
__attribute__((noinline)) void edited(void) { spin(%d); }
__attribute__((noinline)) void outer(void) { edited(); spin(1000000); }
int main(void) { steady(); outer(); }
"""


def program(iterations):
    return PROGRAM % (ROOT / "tests" / "workloads" / "spin.h", iterations)


def build(benchdb, name, iterations):
    subprocess.run(["cc", "-O1", benchdb.write(f"{name}.c", program(iterations)), "-o", name], cwd=benchdb.folder,
                   check=True)


def test_compare_finds_a_tenth_of_a_percent(counting):
    for iterations in 50_000_000, 50_050_000, 50_000_100:
        counting("run", *COUNT, "-n", "app", "--", LOOP, iterations)
    verdicts = [counting.json("compare", 1, run, "--threshold", 0.05)["results"][0]["verdict"]
                for run in (2, 3)]
    assert verdicts == ["worse", "same"]
    assert "benchdb compare --rerun 1 2" in counting("compare", 1, 2).stdout


def test_another_environment_is_no_change_in_a_tiny_program(counting):
    counting("run", *COUNT, "--", "true")
    counting("run", *COUNT, "--", "true", env={f"EXTRA_{i}": "1" for i in range(20)})
    assert counting.json("compare", 1, 2)["results"][0]["verdict"] != "worse"


def test_counts_by_function_add_up_and_leave_out_warmups(either):
    build(either, "app", 3 * MILLION)
    either("run", *COUNT, "--profile", "-w", 1, "--", "./app")
    rows = {name: (own, total) for name, own, total in
            either.sql("SELECT function, self, total FROM profiles WHERE object = 'app'")}
    assert rows["edited"] == pytest.approx((6 * MILLION, 6 * MILLION), abs=10)
    assert rows["outer"] == pytest.approx((2 * MILLION, 8 * MILLION), abs=20)
    assert rows["main"][1] == pytest.approx(48 * MILLION, abs=50)
    assert either.value("SELECT sum(self) FROM profiles") == either.value("SELECT median FROM stats")
    assert "main;outer;edited " in either("export", "profile", 1).stdout


def test_ab_names_the_function(counting):
    build(counting, "old", 3_000_000)
    build(counting, "new", 3_024_000)
    document = counting.json("ab", *COUNT, "--profile", "--threshold", 0.05, "./old", "./new")
    (changed,) = [row for row in document["functions"] if row["verdict"] != "same"]
    assert (changed["function"], changed["change"], changed["verdict"]) == ("edited", 48_000, "worse")


def test_bisect_finds_the_commit_and_the_function(repository, counting):
    commits = [repository.commit(i, **{"app.c": program(iterations)})
               for i, iterations in enumerate([3_000_000] * 2 + [3_024_000] * 2)]
    text = counting("bisect", *COUNT, "--profile", "--threshold", 0.05, "--build", "cc -O1 app.c -o app", commits[0],
                    commits[-1], "--", "./app", cwd=repository.path).stdout
    assert commits[2][:7] in text and "edited" in text
