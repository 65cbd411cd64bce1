"""Files of earlier formats."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from stored import contents
from test_durability import kill_at_random_moments

RELEASED = Path(__file__).parent / "released"


def restore(path, dump="format-1.sql", extra=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / dump).read_text() + extra)


def assert_same_contents(path, dump="format-1.sql"):
    found = contents(path)
    for view, rows in json.loads((RELEASED / dump).with_suffix(".json").read_text()).items():
        kept = ({key: row[key] for key in rows[0]} for row in found[view])
        assert sorted(kept, key=repr) == rows, view


@pytest.mark.parametrize("dump", ["format-1.sql", "format-1-parts.sql"])
def test_a_released_format_opens_with_the_same_contents(benchdb, dump):
    restore(benchdb.db, dump)
    benchdb("list")
    assert benchdb.value("PRAGMA user_version") == 2
    assert_same_contents(benchdb.db, dump)
    benchdb("run", "true")
    benchdb.assert_intact()


def test_old_rows_get_the_new_facts(benchdb):
    restore(benchdb.db, "format-1-parts.sql")
    results = benchdb.json("compare", "--fail-on", "worse", "quick", "slow", status=1)["results"]
    assert ("app", "worse") in [(row["benchmark"], row["verdict"]) for row in results if row["decides"]]
    assert benchdb.sql("SELECT label, benchmark, kind, parent, primary_metric FROM benchmarks JOIN runs USING (run_id)"
                       " WHERE label IN ('quick', 'harness', 'table') ORDER BY 1, 2") == [
        ("harness", "BenchmarkX/n=1/m=2", "case", "go/n=1/m=2", "wall-time"),
        ("harness", "go/n=1/m=2", "process", None, "wall-time"),
        ("quick", "app", "process", None, "wall-time"),
        ("quick", "prog/end", "phase", "app", "wall-time"),
        ("table", "b", "case", None, "defaults_score")]
    assert benchdb.sql("SELECT DISTINCT part FROM run_benchmark ORDER BY 1") == [(None,), ("BenchmarkX",), ("end",)]
    assert benchdb.sql("SELECT source FROM runs WHERE NOT mainline") == [("ab",), ("ab",)]
    assert benchdb.sql("SELECT benchmark FROM comparisons WHERE decides AND comparison_id = 1") == [("BenchmarkX",)]
    recipe = json.loads(benchdb.value("SELECT recipe FROM benchmarks WHERE benchmark = 'go/n=1/m=2'"))
    assert (recipe["shell"], recipe["prepare"]) == (True, "true")
    benchdb("run", "--read-output", "--name", "new", "--param", "n=1", "--param", "m=2", "echo",
            "BenchmarkX 10 50 ns/op\n{n}{m}")
    assert [row["verdict"] for row in benchdb.json("compare", "harness", "@")["results"] if row["decides"]] == ["worse"]


def test_old_metrics_get_the_noise_that_new_ones_do(benchdb):
    metrics = [("defaults_score", ""), ("page-faults:u", ""), ("cpu_core/instructions/u", ""), ("cs", ""),
               ("cpu_core/branches:u/", ""), ("instructions:xyz", ""), ("max-rss", "B"), ("size", "B"), ("heap", "B"),
               ("user-time", "s"), ("rate", "B/s"), ("allocs/op", ""), ("energy", "J"), ("cycles", "")]
    restore(benchdb.db, extra="".join(
        f"INSERT OR IGNORE INTO metric VALUES (NULL, '{name}', '{unit}', 'lower');" for name, unit in metrics))
    benchdb("list")
    table = "benchmark,metric,unit,direction,value\n" + "".join(f"b,{name},{unit},lower,1\n" for name, unit in metrics)
    query = "SELECT name, unit, noise_class, grain FROM metric WHERE direction = 'lower'"
    benchdb("import", "--db", "new.db", "-", input=table)
    with closing(sqlite3.connect(benchdb.folder / "new.db")) as fresh:
        new = set(fresh.execute(query))
    assert len(new) == len(metrics) and new <= set(benchdb.sql(query))


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_merge_takes_an_older_source_and_leaves_it_as_it_is(benchdb, journal):
    source = benchdb.folder / "old.db"
    restore(source, extra=f"PRAGMA journal_mode = {journal};")
    before = source.read_bytes()
    benchdb("merge", source)
    assert source.read_bytes() == before
    assert_same_contents(benchdb.db)
    assert benchdb.value("SELECT count(*) FROM benchmarks WHERE kind = 'process'")
    assert benchdb.json("merge", source)[0]["runs_added"] == 0
    benchdb.assert_intact()


def test_an_older_source_with_an_endless_view_for_a_table_is_refused(benchdb):
    restore(benchdb.folder / "old.db", extra="DROP TABLE host_fact; CREATE VIEW host_fact (run_id, key, value) AS "
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, '', '' FROM n;")
    assert "host_fact" in benchdb("merge", "old.db", status=2, timeout=20).stderr


def test_a_read_only_older_file_is_read_and_not_changed(benchdb, unprivileged):
    restore(benchdb.db)
    benchdb.db.chmod(0o444)
    before = benchdb.db.read_bytes()
    for args in (["list"], ["compare", "run-0", "run-9"], ["changes"], ["export", "benchmarks"], ["report"]):
        assert benchdb(*args, **unprivileged).stdout
    for args in (["label", "1", "x"], ["rm", "1"], ["run", "true"]):
        assert "read-only" in benchdb(*args, status=4, **unprivileged).stderr
    assert benchdb.db.read_bytes() == before


@pytest.fixture
def unprivileged():
    """Root may write anything, until it gives up the capability."""
    if os.geteuid():
        return {}
    import ctypes
    pr_capbset_drop, cap_dac_override = 24, 1
    return {"preexec_fn": lambda: ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override)}


def test_the_users_own_objects_survive(benchdb):
    restore(benchdb.db, extra="CREATE VIEW mine AS SELECT run_id, warmup FROM executions;"
            "CREATE VIEW needs_extension AS SELECT my_median(mean) FROM stats;"
            "CREATE VIEW broken AS SELECT * FROM gone;"
            "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept'); CREATE INDEX mine_by_time ON run (time);")
    benchdb("list")
    assert benchdb.value("SELECT count(*) FROM mine") and benchdb.value("SELECT text FROM notes") == "kept"
    assert benchdb.value("SELECT count(*) FROM sqlite_schema WHERE name IN ('mine_by_time', 'broken')") == 2


def test_a_killed_migration_leaves_the_old_format_or_the_new(benchdb):
    restore(benchdb.db, extra="""
        WITH RECURSIVE n (i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 9000)
        INSERT INTO run (id, uuid, time, state, machine_id, source) SELECT i, i, i, 'complete', 1, 'perf' FROM n;
        INSERT INTO measurement (run_id, benchmark_id, metric_id) SELECT id, 1, 1 FROM run WHERE id >= 1000;""")
    counts = benchdb.sql("SELECT count(*), total(value) FROM samples")

    def check():
        migrated = benchdb.value("SELECT count(*) FROM sqlite_schema WHERE name = 'benchmarks'")
        assert benchdb.value("PRAGMA user_version") == 1 + migrated
        assert benchdb.sql("SELECT count(*), total(value) FROM samples") == counts
        benchdb("list")
        assert benchdb.value("SELECT count(*) FROM benchmarks WHERE run_id >= 1000") == 8001

    kill_at_random_moments(benchdb, lambda: benchdb.start("list"), check)
