"""What a workload leaves running is charged to it or refused, and never outlives benchdb."""

import pytest
from processes import lines, state
from repositories import BUILD, REPORT

SERVER = "sleep 60 & echo $! > pid"
ALIVE = "kill -0 $(cat pid)"


@pytest.mark.parametrize("start", ["", "setsid", "env -i"])
@pytest.mark.parametrize("setup", ["true", SERVER])
def test_an_execution_lasts_until_its_background_work_ends(benchdb, start, setup):
    work = f"echo start >> log; {start} /bin/sh -c 'sleep 0.1; echo end >> log' &"
    benchdb("run", "-r", 2, "--setup", setup, "--shell", work)
    assert lines(benchdb.folder / "log") == ["start", "end"] * 2
    assert benchdb.value("SELECT min FROM stats WHERE metric = 'wall-time'") >= 0.1


def test_a_side_that_leaves_a_process_for_good_gets_no_verdict(benchdb):
    done = benchdb("ab", "--shell", "sleep 0.01", f"setsid {SERVER}", status=3)
    assert "B left a process running" in done.stderr and not done.stdout
    assert state(lines(benchdb.folder / "pid")[0]) == "Z"


def test_a_run_that_did_so_trips_a_later_gate(benchdb):
    benchdb("run", "-r", 1, "-n", "x", "--", "sleep", 0.05)
    assert "left_running" in benchdb("run", "-r", 1, "-n", "x", "--shell", SERVER).stdout
    assert state(lines(benchdb.folder / "pid")[0]) == "Z"
    assert "left_running" in benchdb("compare", "--fail-on", "worse", 1, 2, status=1).stdout


def test_a_daemon_that_a_warm_up_starts_serves_the_rest(benchdb):
    benchdb("ab", "-w", 1, "-r", 2, "--shell", f"[ -e pid ] || {{ {SERVER}; }}", ALIVE)
    assert state(lines(benchdb.folder / "pid")[0]) == "Z"


def test_the_setups_server_lives_until_after_the_cleanup_and_may_shut_down(benchdb):
    server = "(trap 'touch stopped; exit' TERM; touch up; while :; do sleep 0.01; done) & echo $! > pid"
    benchdb("ab", "-r", 2, "--setup", f"{server}; until [ -e up ]; do sleep 0.01; done", "--cleanup", ALIVE, "--shell",
            ALIVE, ALIVE)
    assert state(lines(benchdb.folder / "pid")[0]) == "Z" and (benchdb.folder / "stopped").exists()


def test_a_server_that_detaches_late_is_not_the_workloads(benchdb):
    setup = "(until [ -e go ]; do sleep 0.01; done; (setsid sleep 60 &); touch up; sleep 60) &"
    work = "touch go; until [ -e up ]; do sleep 0.01; done"
    benchdb("ab", "-r", 2, "--setup", setup, "--shell", work, work)


def test_no_server_lives_on_into_the_next_step_of_a_bisection(benchdb, repository):
    for cost in 1, 1, 2:
        repository.commit(cost)
    pids = benchdb.folder / "pids"
    setup = f"sleep 60 & echo $! >> '{pids}'; [ $(wc -l < '{pids}') -le 2 ] || ! kill -0 $(head -n 1 '{pids}')"
    document = benchdb.json("bisect", "HEAD~2", "HEAD", *BUILD, "--setup", setup, *REPORT, cwd=repository.path)
    assert document["commit"] == repository.git("rev-parse", "HEAD")


def test_a_daemon_that_is_just_starting_is_waited_for_whatever_its_environment(benchdb):
    benchdb("run", "-r", 300, "--shell", "setsid /bin/sh -c 'sleep 0.01' &", env={"LARGE": "x" * 6000})
    assert benchdb.value("SELECT min FROM stats WHERE metric = 'wall-time'") >= 0.01
