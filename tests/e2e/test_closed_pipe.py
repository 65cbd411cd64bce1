"""A reader that leaves, as `head` does, costs nothing but the output."""

import os
import signal
import subprocess

import pytest
from histories import import_series, noisy
from processes import wait_until
from test_revisions import BUILD, REPORT, Repository, costs

QUIETLY = -signal.SIGPIPE


@pytest.fixture(params=[["stdout"], ["stderr"], ["stdout", "stderr"]], ids="+".join)
def closed(request):
    read_end, write_end = os.pipe()
    os.close(read_end)
    yield dict.fromkeys(request.param, write_end)
    os.close(write_end)


@pytest.fixture
def history(benchdb):
    """A repository whose third commit of four doubles the cost."""
    (benchdb.folder / "tmp").mkdir()
    benchdb.env["TMPDIR"] = str(benchdb.folder / "tmp")
    repository = Repository(benchdb, "repository")
    for cost in 1, 1, 2, 2:
        repository.commit(cost)
    return repository


def assert_no_worktree_is_left(repository):
    assert len(repository.git("worktree", "list").splitlines()) == 1
    assert not list((repository.benchdb.folder / "tmp").iterdir())


def test_bisect_stores_every_step_and_removes_its_worktrees(benchdb, history, closed):
    command = ["bisect", "HEAD~3", "HEAD", *BUILD, *REPORT]
    benchdb(*command, cwd=history.path)
    steps = benchdb.value("SELECT count(*) FROM comparison")
    benchdb(*command, cwd=history.path, status=QUIETLY, **closed)
    assert benchdb.value("SELECT count(*) FROM comparison") == 2 * steps > 0
    assert_no_worktree_is_left(history)


@pytest.mark.parametrize("restore_signals", [True, False])
def test_ab_stores_its_verdict_and_trips_its_gate(benchdb, history, closed, restore_signals):
    benchdb("ab", "--revs", "HEAD~3,HEAD", "--fail-on", "worse", "--show-output", "--build",
            "echo building && cp cost built", *REPORT, cwd=history.path, status=1, restore_signals=restore_signals,
            **closed)
    assert benchdb.value("SELECT verdict FROM comparisons WHERE metric = 'cost'") == "worse"
    assert_no_worktree_is_left(history)


def test_run_import_and_changes_store_and_keep_their_status(benchdb, closed):
    table = "benchmark,value\nb,1\n"
    assert benchdb("import", "--from", "table", "-", input=table, status=None, **closed).returncode in (0, QUIETLY)
    benchdb("run", "--show-output", "--shell", "echo out && echo err >&2", restore_signals=False, **closed)
    benchdb("run", "--", "false", status=3, **closed)
    assert benchdb.sql("SELECT state FROM runs ORDER BY run_id") == [("complete",), ("complete",), ("failed",)]
    import_series(benchdb, {"slower": noisy((20, 1), (20, 2))})
    benchdb("changes", "slower", "--fail-on", "worse", status=1, **closed)
    assert benchdb.value("SELECT benchmark FROM change_points") == "slower"


@pytest.mark.parametrize("writer", ["--setup", "--prepare", "workload"])
def test_a_reader_that_leaves_meanwhile_cuts_nothing_short(benchdb, writer):
    write = "touch started; until [ -e go ]; do sleep 0.01; done; echo late && "
    report = "echo metric cost 7 s >&$BENCHDB_FD"
    words = ["--shell", write + report] if writer == "workload" else [writer, write + "true", "--shell", report]
    with benchdb.start("run", "-r", 3, "--show-output", *words, stderr=subprocess.STDOUT) as process:
        wait_until((benchdb.folder / "started").exists)
        process.stdout.close()
        benchdb.write("go", "")
    assert process.returncode == QUIETLY
    assert costs(benchdb) == [7]
    assert benchdb.sql("SELECT state, count(*) FROM executions GROUP BY state") == [("complete", 3)]


def test_a_fixtures_output_is_shown_through_a_pipe(benchdb):
    done = benchdb("run", "-r", 1, "--show-output", "--setup", "seq 50000; echo end >&2", "--", "true")
    assert "".join(f"{number}\n" for number in range(1, 50001)) + "end\n" in done.stderr


@pytest.mark.parametrize("restore_signals", [True, False])
def test_a_workload_gets_the_default_sigpipe(benchdb, restore_signals):
    benchdb("run", "--shell", "kill -PIPE $$", status=3, restore_signals=restore_signals)
    assert benchdb.value("SELECT signal FROM executions WHERE state = 'failed'") == signal.SIGPIPE
