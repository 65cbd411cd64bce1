import sqlite3
from contextlib import closing

import pytest
from conftest import Benchdb
from stored import PERF_OUTPUT, contents, fill_every_view, import_values


@pytest.fixture
def other(tmp_path_factory):
    return Benchdb(tmp_path_factory.mktemp("other"))


def test_everything_on_a_run_comes_along_once_and_the_source_is_only_read(benchdb, other):
    fill_every_view(other)
    source = other.db.read_bytes()
    benchdb("import", "--name", "shifts every key", "-",
            input=PERF_OUTPUT.replace("CPU", "CPU9").replace("cycles", "faults"))
    assert benchdb.json("merge", other.db)[0]["runs_added"] == 32
    merged = contents(benchdb.db)
    assert benchdb.json("merge", other.db, benchdb.db)[0]["runs_added"] == 0
    assert contents(benchdb.db) == merged
    benchdb("rm", "1")
    assert contents(benchdb.db) == contents(other.db)
    assert other.db.read_bytes() == source
    benchdb.assert_intact()


def test_the_order_does_not_matter(benchdb, other):
    for name, value in (("a.db", 1), ("b.db", 2)):
        import_values(other, value, options=["--db", name, "--label", "nightly", "--time", 1700000000 + value])
    sources = [other.folder / "a.db", other.folder / "b.db"]
    benchdb("merge", *sources)
    other("merge", *reversed(sources))
    assert contents(benchdb.db) == contents(other.db)
    assert other.json("show", "nightly")["counters"][0]["mean"] == 2


def test_merging_honours_a_rename(benchdb, other):
    import_values(benchdb, 1, benchmark="old", options=["--machine", "m1"])
    benchdb("rename", "benchmark", "old", "new")
    benchdb("rename", "machine", "m1", "m2")
    import_values(other, 2, benchmark="old", options=["--machine", "m1"])
    benchdb("merge", other.db)
    assert benchdb.sql("SELECT benchmark, machine FROM history") == [("new", "m2")] * 2


def test_a_run_that_had_not_ended_is_replaced_once_it_has(benchdb, other):
    import_values(other, 1, 3)
    other.sql("UPDATE run SET state = 'running'")
    other.sql("UPDATE measurement SET mean = NULL")
    benchdb("merge", other.db)
    assert benchdb.sql("SELECT state, mean FROM runs JOIN stats USING (run_id)") == [("interrupted", 2)]
    other.sql("UPDATE run SET state = 'complete'")
    benchdb("merge", other.db)
    assert benchdb.sql("SELECT state FROM runs") == [("complete",)]


@pytest.mark.parametrize("tampering", [
    "DROP TABLE tag; CREATE VIEW tag AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) "
    "SELECT i AS run_id, 'k' AS key, 'v' AS value FROM n",
    "DROP TABLE tag; CREATE TABLE tag (run_id, other)",
    "DELETE FROM benchmark",
    "PRAGMA ignore_check_constraints = ON; UPDATE run SET state = 'odd'",
    "UPDATE sample SET value = 1e999",
    "UPDATE sample SET first_slice = 1, last_slice = 1 << 62",
    "INSERT INTO execution VALUES (1, 1, NULL, 1, 1, 0, NULL, NULL, 'complete', 0, NULL);"
    "INSERT INTO raw_block VALUES (1, 1, 1, 'not JSON')",
    "PRAGMA user_version = 99",
    "PRAGMA application_id = 5",
])
def test_a_tampered_source_adds_nothing(benchdb, other, tampering):
    import_values(benchdb, 1)
    import_values(other, 2, benchmark="theirs")
    with closing(sqlite3.connect(other.db)) as connection:
        connection.executescript(tampering)
    before = benchdb.db.read_bytes()
    assert str(other.db) in benchdb("merge", other.db, status=2).stderr
    assert benchdb.db.read_bytes() == before


def test_a_source_that_is_no_database_creates_nothing(benchdb):
    for source in (benchdb.write("text.db", "hello " * 100), benchdb.write("empty.db", ""), "absent.db"):
        benchdb("merge", source, status=2)
    assert not benchdb.db.exists()


def test_the_copy_of_an_interrupted_run_that_got_furthest_wins_in_either_order(benchdb, other):
    other("run", "-r", "3", "true")
    other.sql("UPDATE run SET state = 'interrupted'")
    late = other.write("late.db", other.db.read_bytes())
    other.sql("UPDATE execution SET state = 'planned' WHERE repetition = 3")
    for source in (other.db, late, other.db):
        benchdb("merge", source)
    assert benchdb.sql("SELECT state FROM executions") == [("complete",)] * 3
