"""peak-memory, disk-read and disk-written: when they are stored, what they read, and how they are judged."""

import os
import sys

import pytest
from conftest import SANITIZED, workload

HOLD, NOOP = workload("hold"), workload("noop")
MB = 1_000_000
needs_a_small_launcher = pytest.mark.skipif(SANITIZED, reason="the sanitizers' own memory is inherited")


def median(benchdb, metric, *command, repetitions=1):
    benchdb("run", "-r", repetitions, *command)
    rows = benchdb.sql("SELECT median FROM stats WHERE metric = ? AND run_id = (SELECT max(run_id) FROM runs)", metric)
    return rows[0][0] if rows else None


def peak(benchdb, *command):
    return median(benchdb, "peak-memory", *command)


def results(document):
    return {row["metric"]: row for row in document["results"]}


@pytest.fixture
def two_jobs(benchdb):
    benchdb.write("Makefile", f"all: a b\na b:\n\t{HOLD} 100 700\n")
    return benchdb


@pytest.fixture
def on_disk(benchdb):
    def written():
        with open("/proc/self/io") as counts:
            return next(line for line in counts if line.startswith("write_bytes"))

    before = written()
    benchdb.write("probe", bytes(MB))
    if written() == before:
        pytest.skip("the temporary folder is on no disk")
    return benchdb


def test_jobs_add_up_only_when_they_run_together(two_jobs):
    assert peak(two_jobs, "--", "make", "-j2") == pytest.approx(200 * MB, rel=0.1)
    assert peak(two_jobs, "--", "make", "-j1") == pytest.approx(100 * MB, rel=0.1)


@pytest.mark.parametrize("forks, expected", [("idle", 100), ("grow", 300)])
def test_what_forks_share_counts_once(benchdb, forks, expected):
    assert peak(benchdb, "--", HOLD, 100, 1000, 2, forks) == pytest.approx(expected * MB, rel=0.1)
    assert not benchdb.sql("SELECT * FROM caveats WHERE kind = 'memory_uncertain'")


def test_pages_that_forks_copy_count_again(benchdb):
    assert peak(benchdb, "--", HOLD, 20, 1500, 2, "copy") == pytest.approx(60 * MB, rel=0.1)
    assert not benchdb.sql("SELECT * FROM caveats WHERE kind = 'memory_uncertain'")


def test_a_child_of_a_thread_and_an_orphan_are_found(benchdb):
    run = f"subprocess.run([{HOLD!r}, '100', '900'])"
    script = f"import threading, subprocess; threading.Thread(target=lambda: {run}).start(); {run}"
    assert peak(benchdb, "--", sys.executable, "-c", script) == pytest.approx(210 * MB, rel=0.1)
    assert peak(benchdb, "--shell", "--", f"({HOLD} 100 900 &); {HOLD} 100 900") == pytest.approx(200 * MB, rel=0.1)


def test_a_server_that_the_setup_started_is_not_the_workload_s(benchdb):
    assert peak(benchdb, "--setup", f"{HOLD} 100 1500 &", "--", HOLD, 20, 500, 1, "idle") < 25 * MB


def test_a_single_process_stores_nothing_more(benchdb):
    benchdb("run", "-w", 1, "--", HOLD, 10, 50)
    assert not benchdb.sql("SELECT * FROM samples WHERE metric = 'peak-memory' OR metric LIKE 'disk-%'")


def test_a_metric_that_was_asked_for_is_always_stored(benchdb):
    judged = results(benchdb.json("ab", "-r", 2, "--metric", "disk-written", NOOP, f"{NOOP} 1"))
    assert judged["disk-written"]["decides"]
    judged = results(benchdb.json("ab", "-r", 5, "--metric", "peak-memory", f"{HOLD} 10 0", f"{HOLD} 20 0"))
    assert judged["peak-memory"]["verdict"] == "worse"


def test_the_largest_process_gets_no_verdict_for_the_whole(two_jobs):
    judged = results(two_jobs.json("ab", "-r", 3, "make -j1", "make -j2"))
    assert judged["peak-memory"]["verdict"] == "worse" and "max-rss" not in judged
    document = two_jobs.json("compare", 1, 2, "--metric", "max-rss")
    assert results(document)["max-rss"]["decides"]
    assert "largest_process" in {caveat["kind"] for caveat in document["caveats"]}


def test_one_process_is_compared_with_several(benchdb):
    one, several = f"{HOLD} 30 300", f"{HOLD} 30 300 1 grow"
    judged = results(benchdb.json("ab", "-r", 3, one, several))
    assert (judged["peak-memory"]["verdict"], judged["peak-memory"]["n_base"]) == ("worse", 3)
    for command in one, several:
        benchdb("run", "-n", "app", "--", *command.split())
    for runs, verdict in ((3, 4), "worse"), ((4, 3), "better"):
        judged = results(benchdb.json("compare", *runs))
        assert judged["peak-memory"]["verdict"] == verdict and "max-rss" not in judged
    assert benchdb.sql("SELECT count(*) FROM comparisons WHERE metric = 'peak-memory'") == [(3,)]


def test_bytes_that_reach_the_disk_are_counted(on_disk):
    write = "dd if=/dev/zero of=big bs=1000000 count=8 conv=fsync"
    assert median(on_disk, "disk-written", "--shell", "--", f"{write}; true") == pytest.approx(8 * MB, rel=0.05)
    forget = "dd if=big iflag=nocache count=0"
    assert median(on_disk, "disk-read", "--prepare", forget, "--", "cat", "big") == pytest.approx(8 * MB, rel=0.05)
    assert median(on_disk, "disk-read", "--", "cat", "big") is None


def test_the_zeros_before_the_first_write_count(on_disk):
    on_disk("run", "-r", 3, "--prepare", "echo >>turns", "--shell", "--",
            "[ $(wc -l <turns) -lt 3 ] || head -c 1000000 /dev/zero >big")
    ((count, middle, most),) = on_disk.sql("SELECT n, median, max FROM stats WHERE metric = 'disk-written'")
    assert count == 3 and middle < MB / 10 and most >= MB


def test_starting_to_write_is_worse(on_disk):
    for target in os.devnull, "big":
        on_disk("run", "-n", "app", "--", "dd", "if=/dev/zero", f"of={target}", "bs=1M", "count=4")
    assert results(on_disk.json("compare", 1, 2))["disk-written"]["verdict"] == "worse"


@needs_a_small_launcher
def test_the_grain_of_memory_is_the_measuring_machine_s(benchdb):
    for size in 2, 4:
        benchdb("run", "-r", 5, "-n", "app", "--", HOLD, size, 0)
    grain = 2 * max(32, 2 * os.sysconf("SC_NPROCESSORS_ONLN")) * os.sysconf("SC_PAGESIZE")
    assert benchdb.sql("SELECT DISTINCT value FROM host_facts WHERE key = 'memory_grain'") == [(str(grain),)]
    for grain, verdict in (262144, "worse"), (8 * MB, "inconclusive"):
        benchdb.sql("UPDATE host_fact SET value = ? WHERE key = 'memory_grain'", str(grain))
        assert results(benchdb.json("compare", 1, 2))["max-rss"]["verdict"] == verdict


@needs_a_small_launcher
def test_a_history_has_its_machine_s_grain(benchdb):
    for size in [2] * 8 + [4] * 8:
        benchdb("run", "-n", "app", "--", HOLD, size, 0)
    for grain, steps in (262144, 1), (8 * MB, 0):
        benchdb.sql("UPDATE host_fact SET value = ? WHERE key = 'memory_grain'", str(grain))
        benchdb("changes")
        assert benchdb.value("SELECT count(*) FROM change_points WHERE metric = 'max-rss'") == steps


def test_daemons_that_leave_the_process_group_add_up(benchdb):
    daemons = f"(setsid {HOLD} 100 700 &); " * 3
    assert peak(benchdb, "--shell", daemons) == pytest.approx(300 * MB, rel=0.1)


def test_an_orphan_that_ends_before_the_command_is_counted(benchdb):
    orphaned = f"mkfifo ended; (({HOLD} 100 0; {workload('loop')} 300000000) >ended &); cat ended; rm ended; sleep 0.2"
    assert median(benchdb, "max-rss", "--shell", orphaned) == pytest.approx(100 * MB, rel=0.1)
    assert median(benchdb, "user-time", "--shell", orphaned) > 0.03


@pytest.mark.parametrize("metric", ["disk-written", "peak-memory"])
def test_a_gate_judges_a_metric_that_neither_run_had_to_store(benchdb, metric):
    for _ in range(2):
        benchdb("run", "--", HOLD, 50, 0)
    assert not benchdb.sql("SELECT * FROM stats WHERE metric = ?", metric)
    row = results(benchdb.json("compare", "--metric", metric, "--fail-on", "worse", 1, 2))[metric]
    assert row["decides"] and row["candidate"] == pytest.approx(50 * MB if metric == "peak-memory" else 0, rel=0.2)
    assert benchdb.sql("SELECT verdict FROM comparisons WHERE metric = ?", metric) == [(row["verdict"],)]
