"""Two benchdb never measure on one CPU at once."""

import os
import signal
from contextlib import contextmanager

import pytest
from conftest import BINARY
from processes import wait_until
from repositories import REPORT

HOLD = "touch holding; until [ -e release ]; do sleep 0.01; done"


@pytest.fixture(autouse=True)
def own_lock(benchdb):
    benchdb.env["BENCHDB_LOCK"] = str(benchdb.folder / "lock")


@contextmanager
def holding(benchdb, *words, **options):
    with benchdb.start(*words, env={"BENCHDB_DB": str(benchdb.folder / "other.db")}, **options) as process:
        try:
            wait_until((benchdb.folder / "holding").exists)
            yield
        finally:
            benchdb.write("release", "")
            process.communicate(timeout=60)


@pytest.mark.parametrize("words", [["run", "--shell", "test -e release"], ["ab", "test -e release", "ls release"]])
def test_the_later_one_waits_with_a_message(benchdb, words):
    with holding(benchdb, "run", "--shell", HOLD):
        later = benchdb.start(words[0], "-r", 2, *words[1:])
        assert "waiting for another benchdb" in later.stderr.readline()
    later.communicate(timeout=60)
    assert later.returncode == 0
    assert (benchdb.folder / "lock").stat().st_mode & 0o777 == 0o666


@pytest.mark.parametrize("words", [["run", "--", "touch", "ran"], ["ab", "touch ran", "true"]])
def test_ctrl_c_ends_the_wait(benchdb, words):
    with holding(benchdb, "run", "--shell", HOLD), benchdb.start(*words) as later:
        assert "waiting" in later.stderr.readline()
        later.send_signal(signal.SIGINT)
        later.communicate(timeout=30)
    assert later.returncode == -signal.SIGINT and not (benchdb.folder / "ran").exists()


@pytest.mark.parametrize("lock", ["off", "another.lock"])
def test_the_variable_opts_out_or_names_another_lock(benchdb, lock):
    with holding(benchdb, "run", "--shell", HOLD):
        assert benchdb("run", "--", "true", env={"BENCHDB_LOCK": lock}).stderr == ""


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")
def test_sessions_on_other_cpus_do_not_wait(benchdb):
    first, second, *_ = os.sched_getaffinity(0)
    with holding(benchdb, "run", "--cpu", first, "--shell", HOLD):
        assert benchdb("run", "--cpu", second, "--", "true").stderr == ""
        assert benchdb("run", "--", "true", preexec_fn=lambda: os.sched_setaffinity(0, {second})).stderr == ""


def test_a_benchdb_inside_a_benchdb_shares_its_turn(benchdb):
    inner = f"'{BINARY}' run --db inner.db -r 1 -- true"
    benchdb("run", "-r", 1, "--setup", inner, "--shell", f"{inner}; env -u BENCHDB_FD {inner}", timeout=60)


def test_a_build_holds_no_turn(benchdb, repository):
    repository.commit(1)
    build = f"cp cost built; cd '{benchdb.folder}'; {HOLD}"
    with holding(benchdb, "ab", "--revs", "HEAD,HEAD", "--build", build, *REPORT[:6], "cat built",
                 cwd=repository.path):
        assert benchdb("run", "--", "true").stderr == ""
