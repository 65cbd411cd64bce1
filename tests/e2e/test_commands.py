"""The command line as a whole, and list, show, label, rm, rename and query."""

import os
import pty
import re
import signal
import subprocess
import termios
import unicodedata

import pytest
from conftest import BINARY, ROOT
from stored import fill_every_view, import_values


def test_every_command_has_help_with_an_example(benchdb):
    commands = re.findall(r"^  (\w+) ", benchdb("--help").stdout.split("Commands:")[1].split("\n\n")[0], re.M)
    assert len(commands) >= 19
    for command in commands:
        assert re.search(rf"Examples?:\n(.*\n)*.*benchdb {command}", benchdb(command, "--help").stdout), command
    assert not benchdb.db.exists()


@pytest.mark.parametrize("args, hint", [
    (["comapre"], "did you mean compare?"),
    (["list", "--limt", "3"], "did you mean --limit?"),
    (["list", "--limit"], "--limit needs a value"),
    (["list", "--limit", "3x"], "whole number"),
    (["list", "--format", "jsno"], "did you mean json?"),
    (["export", "sample"], "did you mean samples?"),
    (["show", "befor"], "did you mean before?"),
    (["show", "before:bee"], "unknown benchmark 'bee'"),
    (["show", "@~5"], "fewer runs"),
    (["query", "noisest"], "did you mean noisiest?"),
    (["query", "SELECT * FROM statts"], "did you mean stats?"),
    (["rename", "benchmark", "c", "d"], "unknown benchmark 'c'"),
    (["label", "1"], "too few arguments"),
])
def test_a_mistake_is_named(benchdb, args, hint):
    import_values(benchdb, 1, options=["--label", "before"])
    assert hint in benchdb(*args, status=2).stderr


@pytest.mark.parametrize("args", [["list"], ["show"], ["export", "runs"], ["query", "latest"], ["compare", "1", "2"],
                                  ["history"], ["changes"], ["rm", "1"], ["label", "1", "x"]])
def test_reading_never_creates_a_file(benchdb, args):
    assert "no database at" in benchdb(*args, status=2).stderr
    assert not list(benchdb.folder.iterdir())


def test_the_database_is_at_the_root_of_the_work_tree(benchdb):
    subprocess.run(["git", "init", "-q", benchdb.folder / "tree"], check=True)
    inner = benchdb.write("tree/a/b/keep", "").parent
    benchdb("run", "true", cwd=inner, env={"BENCHDB_DB": ""})
    assert (benchdb.folder / "tree" / "benchdb.db").exists()


@pytest.mark.parametrize("name", [":memory:", "file:x?mode=memory", "100% #1.db"])
def test_a_path_is_only_a_path(benchdb, name):
    import_values(benchdb, 1, options=["--db", name])
    assert (benchdb.folder / name).stat().st_size > 0


def test_runs_are_found_by_every_kind_of_reference(benchdb):
    import_values(benchdb, 1, options=["--label", "x", "--commit", "abcdef0123456789"])
    import_values(benchdb, 2, options=["--label", "x"])
    benchdb("run", "--label", "x", "false", status=3)
    names = ["1", "x", "@", "@~1", "@~2", "git:abcdef01", "1:b"]
    found = {name: benchdb.json("show", name)["run_id"] for name in names}
    assert found == {"1": 1, "x": 3, "@": 3, "@~1": 2, "@~2": 1, "git:abcdef01": 1, "1:b": 1}


@pytest.mark.parametrize("label", ["7", "@", "@~1", "git:main", "a:b", "a,b"])
def test_a_label_that_reads_as_something_else_is_refused(benchdb, label):
    import_values(benchdb, 1)
    benchdb("label", "1", label, status=2)
    benchdb("label", "1", "v1.2")
    assert benchdb.json("list")[0]["label"] == "v1.2"


def test_rm_takes_everything_of_a_run_or_nothing_and_ids_are_not_reused(benchdb):
    fill_every_view(benchdb)
    last = benchdb.value("SELECT max(run_id) FROM runs")
    benchdb("rm", "1", "999", status=2)
    assert benchdb.value("SELECT count(*) FROM runs") == last
    benchdb("rm", *range(1, last + 1))
    benchdb.assert_intact()
    tables = [name for (name,) in benchdb.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    left = {table for table in tables if benchdb.value(f"SELECT count(*) FROM {table}")}
    assert left == {"sqlite_sequence"}
    assert import_values(benchdb, 1) == last + 1


def test_rename_joins_histories_and_later_imports_follow(benchdb):
    import_values(benchdb, 1, benchmark="old", options=["--machine", "m1"])
    import_values(benchdb, 2, benchmark="middle", options=["--machine", "m2"])
    benchdb("rename", "benchmark", "old", "middle")
    benchdb("rename", "benchmark", "middle", "new")
    benchdb("rename", "machine", "m1", "m2")
    import_values(benchdb, 3, benchmark="old", options=["--machine", "m1"])
    assert benchdb.sql("SELECT benchmark, machine, count(*) FROM history GROUP BY 1, 2") == [("new", "m2", 3)]
    benchdb("rename", "benchmark", "new", "old")
    import_values(benchdb, 4, benchmark="old")
    assert benchdb.sql("SELECT DISTINCT benchmark FROM history") == [("old",)]
    benchdb.assert_intact()


def test_two_benchmarks_of_one_run_cannot_be_joined(benchdb):
    benchdb("import", "-", input="benchmark,value\na,1\nb,2\n")
    assert "holds both" in benchdb("rename", "benchmark", "a", "b", status=2).stderr
    assert benchdb.sql("SELECT benchmark, mean FROM stats ORDER BY 1") == [("a", 1), ("b", 2)]


@pytest.mark.parametrize("sql", ["DELETE FROM run", "SELECT 1; DELETE FROM run", "VACUUM INTO 'copy.db'",
                                 "ATTACH 'copy.db' AS c", "PRAGMA journal_mode = WAL", "PRAGMA user_version = 9",
                                 "DELETE FROM tag RETURNING 1"])
def test_query_only_reads(benchdb, sql):
    import_values(benchdb, 1)
    before = benchdb.db.read_bytes()
    benchdb("query", sql, status=2)
    assert benchdb.db.read_bytes() == before
    assert os.listdir(benchdb.folder) == ["benchdb.db"]


def test_each_ready_question_gives_the_same_rows_as_stock_sqlite3(benchdb):
    fill_every_view(benchdb)
    benchdb("run", "false", status=3)
    files = sorted((ROOT / "queries").glob("*.sql"))
    assert [question["name"] for question in benchdb.json("query")] == [path.stem for path in files]
    for path in files:
        ours = benchdb.json("query", path.stem)
        assert ours, path.stem
        assert [tuple(row.values()) for row in ours] == benchdb.sql(path.read_text())
        subprocess.run(["sqlite3", "-bail", benchdb.db], input=path.read_bytes(), check=True, stdout=subprocess.DEVNULL)


def test_names_stay_text_on_the_terminal_and_in_markdown(benchdb):
    benchdb("import", "-", input="benchmark,value\n\033[2Ja|b,1\nother,1\n")
    for args in (["show"], ["export", "stats", "--format", "text"], ["query", "latest"]):
        assert "\\x1b[2Ja|b" in benchdb(*args).stdout
    assert "a\\|b" in benchdb("show", "--format", "markdown").stdout


def test_a_closed_pipe_is_quiet_and_a_failed_write_is_not(benchdb):
    import_values(benchdb, *range(1, 5000))
    read_end, write_end = os.pipe()
    os.close(read_end)
    assert benchdb("export", "samples", stdout=write_end, status=-signal.SIGPIPE).stderr == ""
    assert benchdb("export", "samples", stdout=write_end, restore_signals=False).stderr == ""
    os.close(write_end)
    with open("/dev/full", "w") as full:
        assert "No space left" in benchdb("list", stdout=full, status=4).stderr


def test_a_benchmark_is_not_renamed_under_a_running_run(benchdb):
    script = f"'{BINARY}' rename benchmark old new 2>>refusals; true"
    benchdb("run", "--name", "old", "--prepare", script, "true")
    assert (benchdb.folder / "refusals").read_text().count("run 1 is still measuring") == 3
    assert benchdb.sql("SELECT benchmark, n FROM history WHERE metric = 'wall-time'") == [("old", 3)]


def test_a_query_may_start_with_comments(benchdb):
    import_values(benchdb, 1)
    assert benchdb.json("query", "-- Saved.\n-- Twice.\nSELECT n FROM stats") == [{"n": 1}]


def test_a_value_too_large_for_statistics_is_refused(benchdb):
    assert "too large" in benchdb("import", "-", input="benchmark,value\nb,1e308\nb,1.5e308\n", status=2).stderr
    import_values(benchdb, 1e140, 3e140)
    assert benchdb.value("SELECT variance FROM stats") == pytest.approx(2e280)


def on_terminal(benchdb, *args):
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, 80))
    benchdb(*args, stdout=writer, env={"NO_COLOR": "1", "COLUMNS": "80"})
    os.write(writer, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(reader, 4096)
    os.close(writer)
    os.close(reader)
    return shown[:-1].decode()


def test_wide_names_fit_a_terminal_and_csv_sends_it_no_escape(benchdb):
    import_values(benchdb, 1, benchmark="\033[2J" + "名前" * 30)
    for args in (["list"], ["query", "latest"]):
        for line in on_terminal(benchdb, *args).splitlines():
            assert sum(1 + (unicodedata.east_asian_width(character) == "W") for character in line) <= 80
    assert "\\x1b[2J名前" in on_terminal(benchdb, "export", "stats")
    assert "\033[2J名前" in benchdb("export", "stats").stdout
