"""Git facts, `ab --revs` and `bisect`, on real repositories."""

import signal
import subprocess

import pytest
from processes import lines, state, wait_until
from repositories import BUILD, REPORT, Repository, costs


def test_a_run_records_its_commit_and_only_tracked_changes(benchdb, repository):
    commit = repository.commit(1)
    for name in "untracked", "cost":
        (repository.path / name).write_text("2")
        benchdb("run", "--", "true", cwd=repository.path)
    assert benchdb.sql("SELECT git_commit, git_branch, git_dirty FROM runs") == [
        (commit, "main", 0), (commit, "main", 1)]


def test_revs_takes_the_merge_base_and_uncommitted_work_and_touches_nothing(benchdb, repository):
    base = repository.commit(1, gone="")
    repository.commit(2)
    repository.git("checkout", "-qb", "topic", base)
    head = repository.commit(3)
    (repository.path / "cost").write_text("4\n")
    (repository.path / "gone").unlink()
    (repository.path / "new").write_text("0")
    before = repository.snapshot()
    build = ('test -e "$BENCHDB_SOURCE/new" && '
             'if [ -e gone ]; then cp cost built; else echo $(cat cost)$(cat new) > built; fi')
    benchdb("ab", "--revs", "main...HEAD,.", "--build", build, *REPORT, cwd=repository.path,
            env={"GIT_INDEX_FILE": str(repository.path / ".git" / "index")})
    assert costs(benchdb) == [1, 3, 40]
    assert benchdb.sql("SELECT git_commit, git_dirty FROM runs") == [(base, 0), (head, 0), (head, 1)]
    assert repository.snapshot() == before


def test_submodules_come_from_the_users_copy_or_else_their_origin(benchdb, repository):
    library = Repository(benchdb, "library")
    library.commit(1)
    repository.git("submodule", "add", str(library.path), "lib")
    repository.commit()
    library.commit(2)
    repository.git("-C", "lib", "pull")
    repository.commit()
    command = ["ab", "--revs", "HEAD~1,HEAD", "--build", "cp lib/cost built", *REPORT]
    before = repository.snapshot()
    benchdb(*command, cwd=repository.path)
    assert repository.snapshot() == before
    repository.git("clone", ".", "../clone")
    repository.git("-C", "../clone", "submodule", "init")
    benchdb(*command, cwd=benchdb.folder / "clone", env={"GIT_ALLOW_PROTOCOL": "file"})
    assert costs(benchdb) == [1, 2, 1, 2]


def test_a_shallow_clone_gets_a_fetch_that_works(benchdb, repository):
    repository.commit(1)
    repository.git("checkout", "-qb", "topic")
    repository.commit(2)
    repository.git("clone", "--depth=1", f"file://{repository.path}", "../clone")
    command, clone = ["ab", "--revs", "main...HEAD", *BUILD, *REPORT], benchdb.folder / "clone"
    fetch = benchdb(*command, cwd=clone, status=2).stderr.splitlines()[-1]
    assert fetch.strip().startswith("git fetch")
    subprocess.run(fetch, shell=True, cwd=clone, env=benchdb.env, check=True, capture_output=True)
    benchdb(*command, cwd=clone)
    assert costs(benchdb) == [1, 2]


def test_bisect_skips_what_does_not_build_and_stores_each_step(benchdb, repository):
    commits = [repository.commit("broken" if i == 7 else 100 if i < 11 else 150) for i in range(16)]
    before = repository.snapshot()
    found = benchdb.json("bisect", commits[0], "HEAD", "--build", "grep -v broken cost > built", *REPORT,
                         cwd=repository.path)
    assert (found["commit"], found["ratio"]) == (commits[11], pytest.approx(1.5))
    assert [step["commit"] for step in found["steps"] if step["verdict"] == "skipped"] == [commits[7]]
    assert benchdb.value("SELECT count(DISTINCT comparison_id) FROM comparisons") == len(found["steps"]) - 1
    assert repository.snapshot() == before


def test_bisect_follows_a_merge_into_its_branch(benchdb, repository):
    good = repository.commit(100)
    repository.git("checkout", "-qb", "topic")
    commits = [repository.commit(cost) for cost in (100, 200, 200)]
    repository.git("checkout", "-q", "main")
    repository.commit(other="x")
    repository.git("merge", "-q", "--no-edit", "topic")
    repository.commit()
    assert commits[1] in benchdb("bisect", good, "main", *BUILD, *REPORT, cwd=repository.path).stdout


def test_bisect_refuses_ends_that_cannot_be_searched(benchdb, repository):
    first, _, last = (repository.commit(100) for _ in range(3))
    assert "ancestor" in benchdb("bisect", last, first, *BUILD, *REPORT, cwd=repository.path, status=2).stderr
    assert "not clearly worse" in benchdb("bisect", first, last, *BUILD, *REPORT, cwd=repository.path, status=2).stderr
    done = benchdb("bisect", first, last, "--build", "echo no compiler; false", *REPORT, cwd=repository.path, status=3)
    assert "no compiler\n" in done.stderr


@pytest.mark.parametrize("command", [["bisect", "HEAD~1", "HEAD"], ["ab", "--revs", "HEAD~1,HEAD"]])
def test_an_interrupted_build_leaves_nothing_behind(benchdb, repository, command):
    repository.commit(1)
    repository.commit(2)
    before, pid = repository.snapshot(), benchdb.folder / "pid"
    with benchdb.start(*command, "--build", f"echo $$ > '{pid}'; sleep 60", *REPORT, cwd=repository.path) as process:
        wait_until(lambda: lines(pid))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
    assert process.returncode == -signal.SIGINT
    assert state(lines(pid)[0]) == "Z"
    assert repository.snapshot() == before


def test_a_program_that_no_revision_has_points_to_the_build(benchdb, repository):
    repository.commit(1)
    assert "--build" in benchdb("ab", "--revs", "HEAD,HEAD", "--", "./bench", cwd=repository.path, status=3).stderr
