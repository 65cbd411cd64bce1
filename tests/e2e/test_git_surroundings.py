"""The default database in a work tree, hooks, checkouts that git refuses, and submodules that nobody asked for."""

import os
import shlex
import shutil

import pytest
from conftest import BINARY
from repositories import BUILD, REPORT, Repository, costs

TABLE = "benchmark,value\na,1\n"
DEFAULT = {"BENCHDB_DB": ""}
LINES = "/benchdb.db\n/benchdb.db-journal\n/benchdb.db-wal\n/benchdb.db-shm\n"


def store(benchdb, folder, *options, env=DEFAULT, **more):
    return benchdb("import", *options, "-", input=TABLE, cwd=folder, env=env, **more)


@pytest.mark.parametrize("linked", [False, True])
def test_git_neither_cleans_nor_adds_the_default_database(benchdb, repository, linked):
    repository.commit(1)
    shutil.rmtree(repository.path / ".git/info")
    if linked:
        repository.git("worktree", "add", "../linked")
        repository.path = benchdb.folder / "linked"
    (repository.path / "deep").mkdir()
    assert store(benchdb, repository.path / "deep").stderr == ""
    for suffix in "-journal", "-wal", "-shm":
        (repository.path / f"benchdb.db{suffix}").touch()
    repository.git("add", "-A")
    repository.git("clean", "-fd")
    assert repository.git("status", "--porcelain") == ""
    assert len(list(repository.path.glob("benchdb.db*"))) == 4


@pytest.mark.parametrize("before, after", [
    ("mine", "mine\n" + LINES), (LINES.replace("\n", "\r\n"),) * 2,
    ("!benchdb.db\n", "!benchdb.db\n" + LINES.partition("\n")[2])])
def test_an_existing_database_is_excluded_once(benchdb, repository, before, after):
    exclude = repository.path / ".git/info/exclude"
    exclude.write_bytes(before.encode())
    store(benchdb, repository.path, env={})
    assert exclude.read_bytes() == before.encode()
    benchdb.db.rename(repository.path / "benchdb.db")
    for _ in range(2):
        benchdb("list", cwd=repository.path, env=DEFAULT)
        assert exclude.read_bytes() == after.encode()


def test_a_tracked_database_stays_tracked_and_makes_no_run_dirty(benchdb, repository):
    store(benchdb, repository.path)
    repository.git("add", "-f", "benchdb.db")
    repository.commit(1)
    for cost in "1\n", "1\n", "2\n":
        (repository.path / "cost").write_text(cost)
        benchdb("run", "-r", 1, "--", "true", cwd=repository.path, env=DEFAULT)
    benchdb.db = repository.path / "benchdb.db"
    assert benchdb.sql("SELECT git_dirty FROM runs WHERE git_commit NOT NULL") == [(0,), (0,), (1,)]
    repository.git("add", "-A")
    assert repository.git("status", "--porcelain") == "M  benchdb.db\nM  cost"


@pytest.mark.parametrize("ignored", [False, True])
def test_a_list_that_cannot_be_written_is_told_once_if_it_matters(benchdb, repository, ignored):
    shutil.rmtree(repository.path / ".git/info")
    (repository.path / ".git/info").touch()  # unlike a mode, this stops root too
    (repository.path / ".gitignore").write_text("*.db\n" * ignored)
    assert ("cannot make git ignore" in store(benchdb, repository.path).stderr) != ignored
    assert store(benchdb, repository.path).stderr == ""


def test_from_a_hook_each_revision_has_its_own_index(benchdb, repository):
    repository.commit(1)
    repository.commit(2)
    repository.git("worktree", "add", "../linked")
    hook, repository.path = repository.path / ".git/hooks/pre-commit", benchdb.folder / "linked"
    command = [BINARY, "ab", "--revs", "HEAD~1,HEAD", "--build", "git show :cost > built", *REPORT[:-1],
               "git diff --cached --quiet && " + REPORT[-1]]
    hook.write_text(f"#!/bin/sh\n{shlex.join(map(str, command))}\n")
    hook.chmod(0o755)
    repository.commit(3)
    assert costs(benchdb) == [1, 2]
    assert repository.git("show", "HEAD:cost") == "3"


def test_only_revisions_lose_the_variables_that_git_calls_local(benchdb, repository):
    repository.commit(1)
    names = set(repository.git("rev-parse", "--local-env-vars").split()) - {"GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT"}
    env = {name: str(benchdb.folder / "nowhere") for name in names} | {"GIT_CONFIG_COUNT": "0"}
    check = 'test "$(env | grep ^GIT_)" = GIT_CONFIG_COUNT=0'
    benchdb("ab", "--revs", "HEAD,.", "--build", check, "--setup", check, "--prepare", check, "-r", 3, "--",
            "sh", "-c", check, cwd=repository.path, env=env)
    benchdb("run", "-r", 1, "--", "printenv", *names, cwd=repository.path, env=env)
    assert benchdb.value("SELECT count(git_commit) FROM runs WHERE state = 'complete'") == 3


@pytest.fixture
def refused(benchdb, repository):
    """The commit of a repository that git takes for another user's."""
    commit = repository.commit(1)
    benchdb.env.update(GIT_TEST_ASSUME_DIFFERENT_OWNER="1", GIT_CONFIG_NOSYSTEM="1", GIT_CONFIG_GLOBAL=os.devnull)
    return commit


@pytest.mark.parametrize("command", [["run", "-r", 1, "true"], ["ab", "-r", 3, "true", "true x"],
                                     ["import", "--here", "-"]])
def test_a_refused_checkout_does_not_lose_its_commit_in_silence(benchdb, repository, refused, command):
    result = benchdb(*command, input=TABLE, cwd=repository.path)
    assert "safe.directory" in result.stdout + result.stderr
    assert "safe.directory" in benchdb.value("SELECT message FROM caveats WHERE kind = 'commit_unknown' AND run_id = 1")


def test_what_needs_a_commit_fails_in_a_refused_checkout_until_it_is_allowed(benchdb, repository, refused):
    before = repository.snapshot()
    for command in (["ab", "--revs", "HEAD,.", *BUILD, *REPORT], ["bisect", "HEAD~1", "HEAD", *BUILD, *REPORT],
                    ["import", "--commit", "HEAD", "-"]):
        assert "safe.directory" in benchdb(*command, input=TABLE, cwd=repository.path, status=2).stderr
    assert repository.snapshot() == before and not benchdb.db.exists()
    assert "safe.directory" in store(benchdb, repository.path, "--commit", refused[:8], env={}).stderr
    assert "safe.directory" in benchdb("show", "git:HEAD", cwd=repository.path, status=2).stderr
    allow = benchdb.write("gitconfig", f"[safe]\ndirectory = {repository.path}\n")
    store(benchdb, repository.path, "--commit", "HEAD", env={"GIT_CONFIG_GLOBAL": str(allow)})
    assert benchdb.sql("SELECT git_commit FROM runs") == [(refused[:8],), (refused,)]


def test_import_stores_a_hash_and_never_a_word(benchdb, repository):
    for folder, word in (benchdb.folder, "HEAD"), (repository.path, "HEAD"), (repository.path, "mian"):
        assert f"--commit {word}" in store(benchdb, folder, "--commit", word, env={}, status=2).stderr
    assert store(benchdb, repository.path, "--commit", "4f2a9c1", env={}).stderr == ""
    assert benchdb.sql("SELECT git_commit FROM runs") == [("4f2a9c1",)]


def test_submodules_that_were_never_initialised_stay_empty(benchdb, repository):
    unwanted, wanted, library = (Repository(benchdb, name) for name in ("unwanted", "wanted", "library"))
    unwanted.commit(0)
    wanted.commit(1)
    for parent, child in (library, unwanted), (library, wanted), (repository, unwanted), (repository, library):
        parent.git("submodule", "add", str(child.path))
        parent.commit()
    repository.git("clone", ".", "../clone")
    repository.git("-C", "../clone", "submodule", "update", "--init", "library")
    repository.git("-C", "../clone/library", "submodule", "update", "--init", "wanted")
    library.commit(2)  # which the clone's copy lacks
    repository.git("-C", "library", "pull")
    repository.commit()
    repository.git("-C", "../clone", "fetch", "--no-recurse-submodules")
    build = "rmdir unwanted library/unwanted && (cp library/cost built || cp library/wanted/cost built)"
    benchdb("ab", "--revs", "HEAD,origin/main,.", "--build", "test -e library/wanted/cost && " + build, *REPORT,
            cwd=benchdb.folder / "clone", env={"GIT_ALLOW_PROTOCOL": "file"})
    assert costs(benchdb) == [1, 2, 1]
