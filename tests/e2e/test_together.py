"""ab --together: the sides share one CPU at one moment, and get a verdict only where their CPU time tells the truth."""

import os
import shlex
import signal
import subprocess

import pytest
from processes import lines, state, wait_until

# Uses that many milliseconds of CPU time, however busy the machine is.
BURN = r"""
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static double budget;
static void *burn(void *unused)
{
    for (struct timespec used = {0}; used.tv_sec * 1e3 + used.tv_nsec / 1e6 < budget;)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}
int main(int argc, char **argv)
{
    const char *how = argc > 2 ? argv[2] : "";
    pthread_t thread;
    budget = atof(argv[1]);
    if (!strcmp(how, "threads"))
        pthread_create(&thread, NULL, burn, NULL);
    if (!strcmp(how, "sleeps"))
        usleep(100000);
    burn(NULL);
}
"""


@pytest.fixture(scope="module")
def burn(tmp_path_factory):
    program = tmp_path_factory.mktemp("burn") / "burn"
    subprocess.run(["cc", "-pthread", "-x", "c", "-o", program, "-"], input=BURN, text=True, check=True)
    return program


def messages(document, kind):
    return [caveat["message"] for caveat in document["caveats"] if caveat["kind"] == kind]


def test_cpu_time_is_all_that_is_stored_and_compare_agrees(benchdb, burn):
    document = benchdb.json("ab", "--together", "-r", 4, f"{burn} 20", f"{burn} 40", f"{burn} 10")
    assert [(row["metric"], row["verdict"]) for row in document["results"]] == [("cpu-time", "worse"),
                                                                                ("cpu-time", "better")]
    assert document["results"][0]["base"] == pytest.approx(0.02, rel=0.25)
    assert benchdb.sql("SELECT DISTINCT metric, n FROM stats") == [("cpu-time", 4)]
    assert benchdb.sql("SELECT DISTINCT mainline FROM runs") == [(0,)]
    assert benchdb.json("compare", 1, 2)["results"] == document["results"][:1]


def test_the_sides_meet_on_one_cpu_after_all_prepare_commands(benchdb):
    """After its warm-up, neither can end unless the other is running."""
    benchdb.write("meet", """echo $1 $(grep Cpus_allowed_list /proc/$$/status) >> log
                             if [ -e warm-$1 ]; then echo > $1; until [ -e $2 ]; do sleep 0.01; done; fi
                             echo > warm-$1""")
    benchdb("ab", "--together", "-r", 2, "--timeout", 30, "--prepare", "rm -f a b; echo prepare >> log", "sh meet a b",
            "sh meet b a")
    rounds = [line.split() for line in lines(benchdb.folder / "log")[4:]]
    for first, second, a, b in (rounds[:4], rounds[4:]):
        assert first == second == ["prepare"]
        assert {a[0], b[0]} == {"a", "b"} and a[2] == b[2] and int(a[2]) in os.sched_getaffinity(0)


def test_cpu_says_which(benchdb):
    cpu = max(os.sched_getaffinity(0))
    command = "grep Cpus_allowed_list /proc/$$/status >> log"
    benchdb("ab", "--together", "-r", 2, "--cpu", cpu, "--shell", command, command)
    assert [line.split()[1] for line in lines(benchdb.folder / "log")] == [str(cpu)] * 6


@pytest.mark.parametrize("command, reason", [
    ("{burn} 30 sleeps", "B waits for"),
    ("{burn} 60 threads", "B runs in parallel"),
    ("sh -c '[ -e warm ] && exec {burn} 90; : > warm; exec {burn} 20'", "the sides slow each other"),
])
def test_no_verdict_where_cpu_time_misleads(benchdb, burn, command, reason):
    document = benchdb.json("ab", "--together", "-r", 3, "--fail-on", "worse", f"{burn} 30", command.format(burn=burn),
                            status=1)
    assert document["candidates"][0]["summary"] == "No verdict: see unfit_together."
    assert reason in messages(document, "unfit_together")[0]
    assert reason in benchdb("compare", "--fail-on", "worse", 1, 2, status=1).stdout


def test_it_gives_up_on_a_program_that_waits(benchdb):
    benchdb("ab", "--together", "sleep 0.05", "sleep 0.05")
    assert benchdb.value("SELECT max(n) FROM stats") == 3


def test_it_compares_with_no_other_run(benchdb, burn):
    for _ in range(2):
        benchdb("ab", "--together", "-r", 2, f"{burn} 10", f"{burn} 30")
    benchdb("run", "-r", 1, "--", burn, 10)
    for base, candidate in (1, 4), (5, 2), (1, 5):
        document = benchdb.json("compare", "--fail-on", "worse", base, candidate, status=1)
        assert document["candidates"][0]["verdict"] == "inconclusive"
        assert messages(document, "not_together")


def test_scans_and_phases(benchdb, burn):
    script = f"echo phase work >&7; read _ <&7; {burn} {{ms}}; echo metric own 1 s >&7"
    benchdb("ab", "--together", "-r", 2, "--param", "ms=10,40", "--name", "n", "--shell", script, script)
    assert benchdb.sql("SELECT DISTINCT metric, n FROM stats") == [("cpu-time", 2)]
    medians = dict(benchdb.sql("SELECT benchmark, median FROM stats WHERE run_id = 2"))
    assert len(medians) == 4 and all(median > (0.03 if "40" in name else 0.007) for name, median in medians.items())


def test_revisions(benchdb, repository, burn):
    repository.commit(work=f"exec {burn} 15")
    repository.commit(work=f"exec {burn} 45")
    document = benchdb.json("ab", "--together", "-r", 4, "--revs", "HEAD~1,HEAD", "--", "sh", "work",
                            cwd=repository.path)
    assert document["candidates"][0]["verdict"] == "worse"
    assert "no run of commit" in benchdb("show", "git:HEAD", cwd=repository.path, status=2).stderr


@pytest.mark.parametrize("later, message", [("exit 9", "exited with status 9"), ("sleep 60", "timed out")])
def test_a_side_that_fails_in_a_round(benchdb, later, message):
    done = benchdb("ab", "--together", "--timeout", 2, "--shell", "true", f"if [ -e warm ]; then {later}; fi; : > warm",
                   status=3)
    assert message in done.stderr
    assert benchdb.sql("SELECT DISTINCT state FROM runs") == [("failed",)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_an_interruption(benchdb, number):
    benchdb.write("hang", "if [ -e $1 ]; then sleep 600 & echo $! >> pids; echo $$ >> pids; wait; fi; : > $1")
    with benchdb.start("ab", "--together", "sh hang a", "sh hang b") as process:
        wait_until(lambda: len(lines(benchdb.folder / "pids")) == 4)
        process.send_signal(number)
        assert process.wait(30) == -number
    wait_until(lambda: all(state(pid) == "Z" for pid in lines(benchdb.folder / "pids")))


@pytest.mark.parametrize("options", [
    ["--read-output"], ["--extract", "x=(1)"], ["--results-file", "f"], ["--profile"], ["--collector", "valgrind"],
    ["--all-cpus"], ["--energy"], ["--events", "cs"], ["--metric", "wall-time"], ["--show-output"],
    ["--prepare", "echo a > f", "--prepare", "echo b > f"],
])
def test_what_cannot_work_is_refused(benchdb, options):
    complaint = benchdb("ab", "--together", *options, "true", "true", status=2).stderr
    assert "--together" in complaint and options[0] in complaint
    assert not benchdb.db.exists()


def test_the_line_to_profile_runs_in_turns(benchdb, burn):
    text = benchdb("ab", "--together", "-r", 4, f"{burn} 10", f"{burn} 40").stdout
    assert "benchdb ab --profile -r 4" in text and "--together" not in text


def test_an_inconclusive_ab_suggests_it_only_where_it_suits(benchdb, burn):
    def advice(command):
        document = benchdb.json("ab", "-r", 2, "--threshold", 0.0001, command, command)
        return [message for message in messages(document, "inconclusive") if "--together" in message]

    assert not advice(f"{burn} 60 sleeps") and not advice(f"{burn} 5")
    suggested = advice(f"{burn} 60")
    if not suggested and benchdb.value("SELECT min(min) FROM stats WHERE run_id > 4 AND metric = 'wall-time'") > 0.061:
        pytest.skip("the machine is too busy for an execution to have a CPU to itself")
    words = shlex.split(suggested[0].partition(": benchdb ")[2])
    assert '"cpu-time"' in benchdb(*words).stdout


def test_a_suite_withholds_only_the_verdict_that_would_mislead(benchdb, repository, burn):
    suite = f"benchmarks:\n  busy:\n    command: sh work\n  idle:\n    command: {burn} 5 sleeps"
    repository.commit(**{"work": f"exec {burn} 15", "benchdb.yaml": suite})
    repository.commit(work=f"exec {burn} 45")
    document = benchdb.json("ab", "--together", "-r", 4, "--revs", "HEAD~1,HEAD", cwd=repository.path)
    assert {row["benchmark"]: row["verdict"] for row in document["results"]} == {"busy": "worse",
                                                                                 "idle": "inconclusive"}
    assert messages(document, "unfit_together")


def test_a_benchmark_of_a_suite_fails_alone(benchdb, repository, burn):
    suite = f"benchmarks:\n  breaks:\n    command: sh work\n  holds:\n    command: {burn} 10"
    repository.commit(**{"work": "true", "benchdb.yaml": suite})
    repository.commit(work="[ ! -e warm ] && : > warm")
    benchdb("ab", "--together", "-r", 3, "--revs", "HEAD~1,HEAD", cwd=repository.path, status=3)
    assert benchdb.sql("SELECT benchmark, n, median > 0.009 FROM stats WHERE run_id = 2 AND n") == [("holds", 3, 1)]


def test_rounds_that_the_clock_ends_are_judged_as_fixed_ones(benchdb, burn):
    """Two of B's ten rounds are the quicker ones, which is too many for a verdict that may come at any round."""
    script = f"echo >> $0; case $(wc -l < $0) in 3|8) exec {burn} $1;; *) exec {burn} $2;; esac"
    sides = [shlex.join(["sh", "-c", script, *words]) for words in (("a", "100", "100"), ("b", "98", "106"))]
    answer = benchdb.json("ab", "--together", "--max-time", "1s", *sides)
    (row,) = answer["results"]
    assert (row["n_base"], row["method"], row["verdict"]) == (10, "paired_t", "worse")
    assert benchdb.json("compare", 1, 2)["results"] == answer["results"]


def test_sharing_the_cpu_does_not_use_up_the_timeout(benchdb, burn):
    benchdb("ab", "--together", "-r", 1, "--timeout", "1.4s", *[f"{burn} {300 + side}" for side in range(6)])
    assert benchdb.sql("SELECT DISTINCT state FROM executions") == [("complete",)]
