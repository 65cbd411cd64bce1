"""The import command: its options, its limits and the plain table."""

import resource
import subprocess

import pytest
from pytest import approx

from conftest import SANITIZED
from importing import load, meanings, refusal, save, stats

TABLE = "benchmark,value\npack,1.5\npack,1234.5\n"
ROW = "55,,cs,9,100.00,,\n"


@pytest.mark.parametrize("content", [
    TABLE, TABLE.rstrip(), "\ufeff" + TABLE.replace("\n", "\r\n"), TABLE.replace("\n", "\r"), TABLE.replace(",", "\t"),
    "Benchmark;VALUE\npack;1,5\npack;1.234,5\n", 'benchmark,value\n"pack","1.5"\npack,"1,234.5"\n',
    "Nightly results,\n\n Benchmark , Value \npack, 1.5\n,\n\n# a remark\npack ,1234.5\n",
    "value (ms),name\n1500,pack\n1234500,pack\n", "benchmark,value,unit\npack,1500,ms\npack,1234.5,seconds\n",
    "benchmark,value\npack,1.5\nbenchmark,value\npack,1234.5\n", TABLE + "Total,1236\n",
    TABLE.replace(",", "\u00a0,"), f"```csv\n{TABLE}```\n"])
def test_a_table_as_people_save_it(benchdb, content):
    load(benchdb, content)
    assert stats(benchdb) == {"pack": (2, 618)}


@pytest.mark.parametrize("date", [
    "2024-03-15 14:30", "2024-03-15T15:30:00+01:00", "2024-03-15T14:30:00.000Z", "2024/03/15 14:30:00 UTC",
    "1710513000", "1710513000000", "15.03.2024 14:30", "15/03/2024 14:30", "3/15/2024 2:30 PM",
    "15 March 2024 14:30", "15-Mar-24 14:30", "Mar 15, 2024 2:30:00 PM",
    "Fri, 15 Mar 2024 14:30:00 +0000", "Fri Mar 15 14:30:00 UTC 2024"])
def test_dates(benchdb, date):
    load(benchdb, f'benchmark,value,time\npack,1,"{date}"\n')
    assert benchdb.value("SELECT time FROM runs") == 1710513000


def test_other_rows_or_an_option_settle_what_one_cell_leaves_open(benchdb):
    load(benchdb, "benchmark;value;run;time\na;1.234;1;01/02/2024\nb;0,5;2;13/02/2024\n")
    load(benchdb, "benchmark;value;time\nc;1.234;02/01/2024\n", "--decimal-mark", "dot", "--date-order", "mdy")
    assert stats(benchdb) == {"a": (1, 1234), "b": (1, 0.5), "c": (1, 1.234)}
    assert benchdb.sql("SELECT time FROM runs WHERE run_id <> 2") == [(1706745600,), (1706745600,)]


def test_a_run_column_makes_runs_in_order(benchdb):
    assert load(benchdb, "run,benchmark,value,commit,machine\n9,a,1,c9,lab\n3,a,2,c3,lab\n9,a,3,c9,lab\n") == [1, 2]
    assert benchdb.sql("SELECT label, git_commit, machine, n FROM history ORDER BY run_id") == [
        ("run-9", "c9", "lab", 2), ("run-3", "c3", "lab", 1)]
    assert benchdb.sql("SELECT run_id FROM runs ORDER BY time, uuid") == [(1,), (2,)]


def test_different_commits_are_never_pooled(benchdb):
    assert len(load(benchdb, "benchmark,value,commit\na,1,c1\na,2,c2\n")) == 2


def test_units_give_base_units_and_directions(benchdb):
    load(benchdb, "benchmark,metric,value,unit\na,heap,2,MiB\na,rate,3,ops/ms\na,cycles,4,\na,score,5,\n")
    assert meanings(benchdb) == {"heap": ("B", "lower"), "rate": ("ops/s", "higher"), "cycles": ("", "lower"),
                                 "score": ("", "none")}
    assert sorted(mean for mean, in benchdb.sql("SELECT mean FROM stats")) == [4, 5, 3000, 2 << 20]


def test_an_unused_column_is_mentioned(benchdb):
    assert "'size' is not used" in benchdb("import", save(benchdb, "benchmark,size,value\na,8,1\n")).stderr


def test_an_unreadable_date_is_mentioned(benchdb):
    assert "--time" in benchdb("import", save(benchdb, "# started on some day\n" + ROW)).stderr


def test_exported_samples_read_back_to_the_same_statistics(benchdb):
    parts = "".join(f"{second}.000100000,CPU{cpu},{second * 7 + cpu}.25,msec,cpu-clock,9,100.00,,\n"
                    for second in (1, 2) for cpu in (0, 1)) + "summary,CPU0,99.00,msec,cpu-clock,9,100.00,,\n"
    load(benchdb, parts * 3 + "# started on Tue Mar  5 08:15:00 2024\n<not supported>,,cycles,0,100.00,,\n",
         "--name", ' =cmd, "quoted"\nand more ')
    load(benchdb, "benchmark,metric,value,unit\n'=a,rate,0.1,ops/s\n'=a,rate,-1e-7,ops/s\n")
    exported = benchdb("export", "samples", "--format", "csv").stdout
    assert benchdb.json("import", "-", input=exported) == {"run_ids": [3, 4]}
    columns = "benchmark, metric, unit, n, mean, variance, min, median, max"
    before, after = (benchdb.sql(f"SELECT {columns} FROM stats WHERE run_id IN {ids} ORDER BY run_id, metric")
                     for ids in ((1, 2), (3, 4)))
    assert before == after and before[0][3:5] == (3, approx(0.045))


def test_the_same_content_is_stored_once_unless_the_options_differ(benchdb):
    assert load(benchdb, TABLE) == benchdb.json("import", "-", input=TABLE)["run_ids"] == [1]
    assert load(benchdb, TABLE, "--label", "again") == [2]
    assert "already stored" in benchdb("import", "results").stdout


def test_options_replace_what_the_file_says(benchdb):
    load(benchdb, "benchmark,value,commit,machine,time\na,1,c1,old,2020-01-01\n", "--name", "b", "--commit", "c2",
         "--machine", "new", "--time", "2024-03-15T14:30Z", "--label", "x", "--tag", "os=linux")
    assert benchdb.sql("SELECT benchmark, git_commit, machine, time, label FROM history") == [
        ("b", "c2", "new", 1710513000, "x")]
    assert benchdb.sql("SELECT key, value FROM tags") == [("os", "linux")]


def test_the_importing_host_counts_only_with_here(benchdb):
    git = ["git", "-C", benchdb.folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Start"], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    for options in ([], ["--here"], ["--commit", "HEAD"]):
        benchdb("import", *options, save(benchdb, TABLE), env={"BENCHDB_MACHINE": "desk"})
    assert benchdb.sql("SELECT machine, git_commit, git_commit_time > 0 FROM history ORDER BY run_id") == [
        ("unknown", None, None), ("desk", commit, 1), ("unknown", commit, 1)]


def test_several_files_are_runs_or_repetitions(benchdb):
    files = [save(benchdb, ROW.replace("55", value), value) for value in ("10", "20")]
    assert benchdb.json("import", *files) == {"run_ids": [1, 2]}
    assert benchdb.json("import", "--one-run", *files) == {"run_ids": [3]}
    assert benchdb.sql("SELECT n, mean FROM stats WHERE run_id = 3") == [(2, 15)]


def test_one_bad_file_stores_nothing_of_any(benchdb):
    assert "line 1: unknown format" in refusal(benchdb, "hello\n", save(benchdb, TABLE))


@pytest.mark.parametrize("content, options, message", [
    ("", [], "the file is empty"),
    (b"\x7fELF\x02\x01\x01\x00\x00", [], "line 1: a NUL byte: this is binary"),
    (TABLE.encode("utf-16"), [], "UTF-16"),
    ("benchmark,value\ncafé,1\n".encode("latin-1"), [], "line 2: 'caf\\xe9' is not UTF-8"),
    ('benchmark,value\na,"1,234"\n', [], "line 2: '1,234' could be read two ways"),
    ("benchmark;value\na;1.234\n", [], "line 2: '1.234' could be read two ways"),
    ("benchmark,value\na,1\na,1,5\n", [], "line 3: '5' is under no title"),
    ("benchmark,value\na,nan\n", [], "line 2: 'nan' is not a number"),
    ("benchmark,value\na,\n", [], "line 2: the row has no value"),
    ("benchmark,value,unit\na,1,ms\na,1", [], "line 3: the file is cut off"),
    ('benchmark,value\n"a,1\nb,2\n', [], "line 2: a quote is never closed"),
    ("benchmark,value,time\na,1,01/02/2024\n", [], "line 2: '01/02/2024' could have its day or its month first"),
    ("benchmark,value,time\na,1,2024-02-30\n", [], "line 2: '2024-02-30' is not a date"),
    ("benchmark,value,run,commit\na,1,1,c1\na,2,1,c2\n", [], "line 3: this row's commit is 'c2'"),
    ("benchmark,value\n", [], "has no results"),
    ("index,value\n0,1\n", [], "no column benchmark"),
    ("benchmark,value\na,1\nb,2\n", ["--name", "x"], "--name is for one benchmark"),
    (TABLE, ["--from", "go"], "in the format 'go'"),
    ('{"a":' * 65 + "1" + "}" * 65, [], "limit of 64 levels"),
])
def test_bad_files_are_refused(benchdb, content, options, message):
    assert message in refusal(benchdb, content, *options)


def test_a_mistyped_format_gets_the_nearest(benchdb):
    assert "hyperfine" in benchdb("import", "--from", "hyperfin", "-", status=2).stderr


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need more address space")
@pytest.mark.parametrize("start, piece, message", [
    ("", "x", "line 1: longer than the limit of 1 MiB"),
    ("benchmark,value\n", "x", "line 2: longer than the limit of 1 MiB"),
    ('{"results": [', "1, ", "limit of 256 MiB")])
def test_endless_input_is_refused_in_little_memory(benchdb, start, piece, message):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    with benchdb.start("import", "-", stdin=subprocess.PIPE, preexec_fn=limit, text=False, bufsize=0) as process:
        with pytest.raises(BrokenPipeError):
            process.stdin.write(start.encode())
            for _ in range(400):
                process.stdin.write(piece.encode() * (1 << 20))
        assert message in process.stderr.read().decode()
    assert process.returncode == 2
