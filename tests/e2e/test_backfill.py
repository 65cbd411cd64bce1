"""`run --revs`, bisect from a release branch, and accepted slowdowns."""

import signal

import pytest
from repositories import BUILD, REPORT

SUITE = """build: cp cost built
defaults: {shell: true, metric: cost, events: cs, repetitions: 3}
benchmarks:
  work: echo metric cost $(cat built) s >&$BENCHDB_FD
  also: echo metric cost $(cat other) s >&$BENCHDB_FD
"""


@pytest.fixture
def project(repository):
    repository.commit(100, other=100, **{"benchdb.yaml": SUITE})
    return repository


def fill(project, *words, **options):
    rows = project.benchdb.json("run", "--revs", *words, cwd=project.path, **options)
    return {row["commit"]: row["status"] for row in rows}


def test_a_range_is_measured_once_out_of_order_and_reads_in_order(benchdb, project):
    benchdb.env["GIT_COMMITTER_DATE"] = "2020-01-01T00:00:00Z"  # as after a rebase
    commits = [project.commit(100 + i) for i in range(8)]
    before = project.snapshot()
    assert set(fill(project, "HEAD~8..HEAD", "--dry-run").values()) == {"planned"} and not benchdb.db.exists()
    assert list(fill(project, "HEAD~8..HEAD", "--every", 3)) == [commits[7], commits[1], commits[4]]
    done = fill(project, "HEAD~8..main")
    assert list(done) == [commits[i] for i in (7, 3, 5, 1, 6, 2, 4, 0)]
    assert [commits.index(commit) for commit in done if done[commit] == "known"] == [7, 1, 4]
    assert benchdb.sql("SELECT git_commit, git_branch, mainline FROM run ORDER BY git_commit_time") == [
        (commit, "main", 1) for commit in commits]
    assert project.snapshot() == before


def test_what_counts_as_measured(benchdb, project):
    tip = project.commit(101)
    benchdb("ab", "--revs", "HEAD~1,HEAD", cwd=project.path)
    assert fill(project, "HEAD", "--only", "work") == {tip: "measured"}
    assert fill(project, "HEAD", "--machine", "old") == {tip: "measured"}
    assert fill(project, "HEAD") == {tip: "measured"}
    benchdb("rename", "machine", "old", "new"), benchdb("rename", "benchmark", "work", "toil")
    assert fill(project, "HEAD", "--machine", "old") == {tip: "known"}
    assert fill(project, "HEAD..HEAD") == {}
    assert "older revision comes first" in benchdb("run", "--revs", "HEAD..HEAD~1", cwd=project.path, status=2).stderr


def test_runs_are_on_the_branch_of_the_range(benchdb, project):
    project.commit(101)
    project.git("tag", "v1")
    project.git("checkout", "-qb", "topic")
    project.commit(102)
    fill(project, "v1~1..v1")
    project.git("checkout", "-q", "--detach")
    fill(project, "main..HEAD")
    assert benchdb.sql("SELECT git_branch FROM run ORDER BY id") == [("main",), ("topic",)]


def test_what_does_not_build_is_skipped_but_the_newest_commit_must(benchdb, project):
    commits = [project.commit(cost) for cost in (1, "broken", 3)]
    words = "--build", "grep -v broken cost > built"
    assert fill(project, "HEAD~3..HEAD", *words, *REPORT[2:]) == dict(zip(commits, ["measured", "skipped", "measured"]))
    assert fill(project, "HEAD~3..HEAD~1", *words, status=3) == {
        commits[1]: "skipped", commits[0]: "measured"}


def test_an_interrupted_fill_goes_on(benchdb, project):
    commits = [project.commit(cost) for cost in (1, 2, 3)]
    build = "cp cost built; if grep -qx 1 cost; then echo waiting; sleep 60; fi"
    with benchdb.start("run", "--revs", "HEAD~3..HEAD", "--build", build, "--show-output", cwd=project.path) as process:
        while "waiting" not in process.stderr.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert "goes on from here" in process.communicate()[1]
    assert process.returncode == -signal.SIGINT and not list((benchdb.folder / "tmp").iterdir())
    assert fill(project, "HEAD~3..HEAD") == dict(zip(commits, ["measured", "measured", "known"]))


def test_bisect_starts_where_a_release_branch_left(benchdb, project):
    project.git("checkout", "-qb", "release")
    project.commit(fix=1)
    project.git("checkout", "-q", "main")
    commits = [project.commit(cost) for cost in (100, 120, 120)]
    assert benchdb.json("bisect", "release", "main", *BUILD, *REPORT, cwd=project.path)["commit"] == commits[1]
    assert "must be an ancestor" in benchdb("bisect", "main", "main~1", cwd=project.path, status=2).stderr


def accepting(up_to):
    return {"benchdb.yaml": SUITE + f"accept:\n  - {{benchmark: work, up-to: {up_to}%, reason: checks bounds}}"}


def test_a_line_accepts_a_slowdown_only_in_the_change_that_adds_it(benchdb, project):
    def gate(revisions, status):
        return benchdb("ab", "--revs", revisions, "--fail-on", "worse", cwd=project.path, status=status).stdout

    project.git("tag", "base")
    project.commit(110, **accepting(5))
    gate("base,HEAD", 1)
    (project.path / "benchdb.yaml").write_text(accepting(12)["benchdb.yaml"])
    gate("base,HEAD", 1)
    gate("base,.", 0)
    project.commit()
    assert "checks bounds" in gate("base,HEAD", 0)
    project.commit(other=110)
    gate("base,HEAD", 1)
    project.commit(115)
    gate("HEAD~1,HEAD", 1)


@pytest.mark.parametrize("delay", [0, 2])
def test_a_line_accepts_one_step_of_the_history_and_no_later_one(benchdb, project, delay):
    def gate(status):
        fill(project, "base..HEAD")
        return benchdb("changes", "--metric", "cost", "--fail-on", "worse", cwd=project.path, status=status).stderr

    project.git("tag", "base")
    for cost in [100] * 10 + [110] * delay:
        project.commit(cost)
    if delay:
        gate(1)
    for _ in range(6):
        project.commit(110, **accepting(12))
    assert "checks bounds" in gate(0)
    for _ in range(6):
        project.commit(115)
    assert "gate tripped: cost of work" in gate(1)
