"""The file as other programs see it."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from conftest import ROOT
from stored import VIEWS, fill_every_view, import_values


def columns(benchdb, view):
    return [name for (name,) in benchdb.sql("SELECT name FROM pragma_table_info(?)", view)]


def test_the_snapshot_of_the_tables_is_current(benchdb):
    import_values(benchdb, 1)
    statements = benchdb.sql("SELECT sql FROM sqlite_schema WHERE type <> 'view' AND name NOT GLOB 'sqlite_*'")
    snapshot = "-- What the migrations make. A test keeps this current.\n"
    snapshot += "".join(f"\n{sql};\n" for (sql,) in statements)
    fresh = benchdb.write("tables.sql", snapshot)
    assert (ROOT / "schema" / "tables.sql").read_text() == snapshot, f"copy {fresh} to schema/"


def test_every_column_is_explained_in_its_view_and_named_in_the_manual(benchdb):
    import_values(benchdb, 1)
    manual = (ROOT / "docs" / "schema.md").read_text()
    for view in VIEWS:
        section = manual.split(f"### `{view}`\n")[1].split("\n#")[0]
        for column in columns(benchdb, view):
            assert re.search(rf"\b{column},? +-- \S", (ROOT / "schema" / f"{view}.sql").read_text()), (view, column)
            assert f"`{column}`" in section, (view, column)


def test_stock_sqlite3_reads_every_view_without_trusting_the_schema(benchdb):
    fill_every_view(benchdb)
    script = "PRAGMA trusted_schema = OFF;" + "".join(f"SELECT * FROM {view};" for view in VIEWS)
    subprocess.run(["sqlite3", "-bail", "-readonly", benchdb.db, script], check=True, stdout=subprocess.DEVNULL)
    assert benchdb.value("PRAGMA journal_mode") == "delete"


def scans(benchdb, sql, *parameters):
    plan = [row[3] for row in benchdb.sql(f"EXPLAIN QUERY PLAN {sql}", *parameters)]
    return [step for step in plan if (step.startswith("SCAN") and "VIRTUAL TABLE" not in step) or "AUTOMATIC" in step]


def test_a_filter_on_run_or_benchmark_uses_an_index(benchdb):
    import_values(benchdb, 1)
    for view in VIEWS:
        for column in {"run_id", "benchmark", "comparison_id"} & set(columns(benchdb, view)):
            assert scans(benchdb, f"SELECT * FROM {view} WHERE {column} = ?", 1) == [], (view, column)
        if "run_id" in columns(benchdb, view):
            assert scans(benchdb, f"SELECT * FROM {view} WHERE run_id BETWEEN ? AND ?", 1, 1) == [], view


def test_showing_and_finding_a_run_use_indexes(benchdb):
    import_values(benchdb, 1)
    statements = ROOT / "src" / "store" / "sql"
    for path in [*statements.glob("rows/rows_run*.sql"), *statements.glob("runs/run_by_*.sql"),
                 *statements.glob("read/*.sql")]:
        assert scans(benchdb, re.sub(r":[a-z_]+\b", "?1", path.read_text()), 1) == [], path.name


def test_ending_a_run_reads_no_other_runs(benchdb):
    import_values(benchdb, 1)
    statements = ROOT / "src" / "store" / "sql" / "closing"
    stages = ("begin", "measurements", "values", "ratios", "unrepeated")
    scripts = [re.sub(r":(run|id|has_repeats)\b", "2", (statements / f"closing_{stage}.sql").read_text())
               for stage in stages]

    def steps():
        counted = []
        with closing(sqlite3.connect(benchdb.db)) as connection:
            connection.executescript(scripts[0] + "INSERT INTO closing VALUES (2);")
            connection.execute("INSERT INTO ratio_rule VALUES ('cpus-used', 'task-clock', 'wall-time', 1.0, 1)")
            connection.set_progress_handler(lambda: counted.append(1), 100)
            connection.executescript("BEGIN;" + "".join(scripts[1:]) + "ROLLBACK;")
        return len(counted)

    benchdb("run", "true")
    before = steps()
    benchdb("import", "-", input="benchmark,value,run\n" + "".join(f"b,1,{run}\n" for run in range(5000)))
    assert steps() <= before + 5


def test_the_users_wal_setting_stays(benchdb):
    import_values(benchdb, 1)
    benchdb.sql("PRAGMA journal_mode = WAL")
    benchdb("run", "true")
    assert benchdb.value("PRAGMA journal_mode") == "wal"


@pytest.mark.parametrize("fault, message", [("newer", "upgrade benchdb"), ("foreign", "another program"),
                                            ("text", "not a benchdb file"), ("cut", "damaged")])
def test_a_file_that_is_not_ours_is_left_untouched(benchdb, fault, message):
    if fault == "foreign":
        benchdb.sql("CREATE TABLE theirs (x)")
    elif fault == "text":
        benchdb.write("benchdb.db", "notes\n" * 200)
    else:
        import_values(benchdb, 1)
        if fault == "newer":
            benchdb.sql("PRAGMA user_version = 99")
        else:
            benchdb.write("benchdb.db", benchdb.db.read_bytes()[:20000])
    before = benchdb.db.read_bytes()
    for args in (["list"], ["run", "touch", "measured"], ["rm", "1"]):
        assert message in benchdb(*args, status=4).stderr
    assert benchdb.db.read_bytes() == before
    assert not (benchdb.folder / "measured").exists()


def test_every_sql_file_is_used():
    used = {name for path in (ROOT / "src" / "store").glob("*.c")
            for name in re.findall(r"\bsql_(\w+)", path.read_text())}
    assert {path.stem for path in (ROOT / "src" / "store" / "sql").rglob("*.sql")} == used


def test_a_history_is_read_from_one_index(benchdb):
    import_values(benchdb, 1)
    for name in ("history/history_points_of_benchmark", "comparing/past_points"):
        sql = re.sub(r":[a-z_]+\b", "1", (ROOT / "src" / "store" / "sql" / f"{name}.sql").read_text())
        ((*_, step),) = benchdb.sql(f"EXPLAIN QUERY PLAN {sql}")
        assert "COVERING INDEX measurement_by_benchmark" in step


def test_commits_of_one_second_keep_the_order_of_their_first_runs(benchdb):
    for benchmark, commit, time in (("other", "aaaa", 1), ("b", "bbbb", 2), ("b", "aaaa", 3), ("b", "cccc", 4)):
        import_values(benchdb, time, benchmark=benchmark,
                      options=["--commit", commit * 10, "--time", 1700000000 + time])
    benchdb.sql("UPDATE run SET git_commit_time = iif(id = 4, 1500000000, 1600000000)")
    assert [row["run_id"] for row in benchdb.json("history", "b")] == [4, 3, 2]


def test_a_large_import_keeps_every_index_whether_it_is_stored_known_or_refused(benchdb):
    import_values(benchdb, 1)
    schema = benchdb.sql("SELECT name, sql FROM sqlite_schema ORDER BY name")
    table = "benchmark,value,run\n" + "".join(f"b{row % 300},{row + 1},{row // 300}\n" for row in range(90000))
    whole = 1 + 90000 * 90001 / 2
    for text, status, total in ((table + "b,oops,1\n", 2, 1), (table, 0, whole), (table, 0, whole)):
        benchdb("import", "-", input=text, status=status)
        assert benchdb.sql("SELECT name, sql FROM sqlite_schema ORDER BY name") == schema
        assert benchdb.value("SELECT sum(median) FROM stats") == total
    benchdb.assert_intact()
