"""Nothing but SQLite opens, replaces or removes the database and its side files."""

import os

import pytest
from repositories import REPORT, costs

TABLE = "benchmark,value\na,1\n"


def start_in_wal_mode(benchdb, path):
    benchdb.db = path
    benchdb.env["BENCHDB_DB"] = str(path)
    benchdb("import", "-", input=TABLE)
    assert benchdb.value("PRAGMA journal_mode = WAL") == "wal"


def holds_locks(benchdb):
    """A shell command that fails unless SQLite's locks are held, which in WAL mode they are all the time."""
    return " && ".join(f'grep -q "POSIX.*:$(stat -c %i "{benchdb.db}{end}") " /proc/locks' for end in ("", "-shm"))


@pytest.mark.parametrize("name", ["results.db", "deep/any name"])
def test_uncommitted_work_is_copied_without_the_database(benchdb, repository, name):
    repository.commit(1)
    (repository.path / "deep").mkdir()
    start_in_wal_mode(benchdb, repository.path / name)
    os.link(benchdb.db, repository.path / "hard")
    (repository.path / "benchdb.db.cost").write_text("2")
    link = benchdb.folder / "link"
    link.symlink_to(repository.path / name)
    build = f'{holds_locks(benchdb)} && ! ls hard && ! ls "{name}"* && (cp benchdb.db.cost built || cp cost built)'
    benchdb("ab", "--db", link, "--revs", "HEAD,.", "--build", build, *REPORT, cwd=repository.path)
    assert costs(benchdb) == [1, 2]
    benchdb.assert_intact()


def test_a_command_may_name_the_database(benchdb):
    start_in_wal_mode(benchdb, benchdb.db)
    benchdb("run", "-r", 2, "--input", benchdb.db, "--", "sh", "-c", holds_locks(benchdb))
    benchdb("run", "-r", 2, "--shell", "--prepare", holds_locks(benchdb), "--", "true || ./benchdb.db-shm")
    assert benchdb.sql("SELECT state FROM runs") == [("complete",)] * 3
    assert benchdb.sql("SELECT run_id FROM host_fact WHERE key = 'executable_hash'") == [(2,)]


@pytest.fixture
def names(benchdb):
    start_in_wal_mode(benchdb, benchdb.db)
    (benchdb.folder / "soft").symlink_to("benchdb.db")
    (benchdb.folder / "soft-side").symlink_to("benchdb.db-shm")
    (benchdb.folder / "here").symlink_to(".")
    os.link(benchdb.db, benchdb.folder / "hard")
    return ["benchdb.db", "soft", "hard", "soft-side", "here/benchdb.db-wal", "./benchdb.db-shm", "benchdb.db-journal"]


def test_import_refuses_the_database(benchdb, names):
    for name in names:
        assert "the database itself" in benchdb("import", name, status=2).stderr
    with benchdb.db.open() as file, benchdb.start("import", "-", stdin=file) as process:
        assert "the database itself" in process.communicate()[1]
    assert benchdb.value("SELECT count(*) FROM runs") == 1


def test_no_output_replaces_the_database(benchdb, names):
    for name in names:
        assert "overwrite the database" in benchdb("export", "runs", "-o", name, status=2).stderr
    for name in "hard", "benchdb.db-wal":
        assert "overwrite the database" in benchdb("report", "--db", "soft", "-o", name, status=2).stderr
    (benchdb.folder / "perf.stat.csv").symlink_to("benchdb.db")
    assert "overwrite the database" in benchdb("export", "artifacts", "-o", ".", status=2).stderr
    assert benchdb.value("SELECT count(*) FROM runs") == 1


def test_the_database_is_no_stale_artifact(benchdb):
    start_in_wal_mode(benchdb, benchdb.folder / "perf.stat.group.9.csv")
    benchdb("export", "artifacts", "-o", ".")
    assert benchdb.value("SELECT count(*) FROM runs") == 1


def test_merging_the_database_into_itself_changes_nothing(benchdb, names):
    benchdb("merge", "benchdb.db", "soft", "hard")
    assert benchdb.value("SELECT count(*) FROM runs") == 1
    benchdb.assert_intact()
