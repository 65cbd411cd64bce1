"""`history`: which runs make a series, and in what order."""

import random
import re
import sqlite3
from contextlib import closing

from conftest import ROOT
from histories import DAY, START, commit, import_rows, import_series, noisy


def values(benchdb, *args):
    return [row["median"] for row in benchdb.json("history", *args)]


def test_text_marks_the_step_under_a_sparkline(benchdb):
    import_series(benchdb, {"parse": noisy((20, 1), (20, 1.5))})
    lines = benchdb("history", "parse").stdout.splitlines()
    spark = next(number for number, line in enumerate(lines) if re.fullmatch("[▁▂]{20}[▇█]{20}", line))
    assert lines[spark + 1] == " " * 20 + "▲"
    assert [line.split()[0] for line in lines if "worse" in line] == ["21"]
    assert re.search(r"parse +wall-time +40 .*▲ \+\d\d\.\d% worse +21", benchdb("history").stdout)
    assert [row["run_id"] for row in benchdb.json("history") if row["change"] == "step"] == [21]


def test_commit_time_comes_before_run_time(benchdb):
    import_series(benchdb, {"b": [3, 1, 2]})
    for run_id, time in ((1, 300), (2, 100), (3, 200)):
        benchdb.sql("UPDATE run SET git_commit_time = ? WHERE id = ?", time, run_id)
    assert values(benchdb) == [1, 2, 3]


def test_commits_of_one_second_stay_whole_and_in_the_order_first_measured(benchdb):
    import_rows(benchdb, [{"benchmark": "b", "value": value, "run": day, "time": START + day * DAY, "commit": name}
                          for day, (name, value) in enumerate(zip("xyzxy", (1, 3, 5, 2, 4)))])
    assert values(benchdb) == [1, 2, 3, 4, 5]
    benchdb.sql("UPDATE run SET git_commit_time = 100")
    assert values(benchdb) == [1, 2, 3, 4, 5]


def test_a_run_borrows_its_commits_time_from_another(benchdb):
    import_series(benchdb, {"b": [1, 3]})
    benchdb.sql("UPDATE run SET git_commit_time = id")
    import_rows(benchdb, [{"benchmark": "b", "value": 2, "time": START + 9 * DAY, "commit": commit(0)}])
    assert sorted(values(benchdb)[:2]) == [1, 2]


def test_a_table_without_times_keeps_its_order_whichever_file_is_merged_first(benchdb):
    series = random.Random(1).sample(range(1, 1000), 300)
    for name in "ab":
        rows = [{"benchmark": "b", "value": value, "run": f"{name}{value}"} for value in series]
        import_rows(benchdb, rows, "--db", f"{name}.db", "--time", "2026-01-01")
    assert values(benchdb, "--db", "a.db") == series
    benchdb("merge", "--db", "ab.db", "a.db", "b.db")
    benchdb("merge", "--db", "ba.db", "b.db", "a.db")
    labels = [[row["label"] for row in benchdb.json("history", "--db", db)] for db in ("ab.db", "ba.db")]
    assert labels[0] == labels[1]
    assert [int(label[5:]) for label in labels[0] if label.startswith("run-a")] == series


def test_only_complete_runs_count(benchdb):
    import_series(benchdb, {"b": [1, 2, 3]})
    benchdb.sql("UPDATE run SET state = 'failed' WHERE id = 2")
    assert values(benchdb, "b") == [1, 3]


def test_filters(benchdb):
    import_series(benchdb, {"b": [1, 2, 3]}, "--tag", "cc=gcc=12", machine="old")
    import_series(benchdb, {"b": [4, 5]}, first=3, machine="new", metric="instructions:u", unit="")
    benchdb.sql("UPDATE run SET git_branch = 'main' WHERE id IN (1, 3)")
    assert values(benchdb, "--machine", "new") == [4, 5]
    assert values(benchdb, "--metric", "instructions") == [4, 5]
    assert values(benchdb, "--branch", "main") == [1, 3]
    assert values(benchdb, "--tag", "cc=gcc=12") == [1, 2, 3]
    assert values(benchdb, "--since", "2026-01-02", "--until", "2026-01-03") == [2, 3]
    assert values(benchdb, "--since", "4") == [5]
    assert values(benchdb, "--limit", "1") == [5, 3]
    assert "no complete run matches" in benchdb("history", "--tag", "cc=clang").stderr


def test_mistakes_are_named(benchdb):
    import_series(benchdb, {"parse": [1]}, machine="laptop")
    assert "did you mean parse" in benchdb("history", "prase", status=2).stderr
    assert "did you mean laptop" in benchdb("history", "--machine", "laptpo", status=2).stderr
    assert "did you mean wall-time" in benchdb("history", "--metric", "walltime", status=2).stderr
    assert "--since" in benchdb("history", "--since", "20260102", status=2).stderr
    assert "--until" in benchdb("history", "--until", "soon", status=2).stderr


def test_a_renamed_history_is_whole_under_either_name(benchdb):
    import_series(benchdb, {"old": [1, 2]})
    import_series(benchdb, {"new": [3]}, first=2)
    benchdb("rename", "benchmark", "old", "new")
    assert values(benchdb, "new") == values(benchdb, "old") == [1, 2, 3]


def test_names_stay_text(benchdb):
    name = "=a|b\x1b[31m"
    import_series(benchdb, {name: noisy((10, 1), (10, 2))})
    for command in (["history"], ["history", name], ["changes", "--fail-on", "worse"]):
        done = benchdb(*command, status=None)
        assert "\\x1b" in done.stdout and "\x1b" not in done.stdout + done.stderr
        assert "a\\|b" in benchdb(*command, "--format", "markdown", status=None).stdout
        assert "'=a" in benchdb(*command, "--format", "csv", status=None).stdout


def test_one_benchmarks_history_reads_no_whole_table(benchdb):
    import_series(benchdb, {"b": [1]})
    whole_by_design = {"history_points", "history_metrics", "history_runs", "history_failures"}
    paths = [path for path in (ROOT / "src/store/sql/history").glob("*.sql") if path.stem not in whole_by_design]
    assert paths
    with closing(sqlite3.connect(benchdb.db)) as db:
        for path in paths:
            sql = path.read_text()
            plan = db.execute(f"EXPLAIN QUERY PLAN {sql}", dict.fromkeys(re.findall(r":(\w+)", sql), 1)).fetchall()
            assert not [step for step in plan if step[3].startswith("SCAN")], path.name
