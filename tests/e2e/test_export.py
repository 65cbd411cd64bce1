import csv
import io
import json
import os
import resource

from stored import VIEWS, fill_every_view, import_values


def test_json_and_csv_hold_exactly_what_each_view_holds(benchdb):
    fill_every_view(benchdb)
    for view in VIEWS:
        stored = benchdb.sql(f"SELECT * FROM {view}")
        exported = benchdb.json("export", view)
        assert {tuple(row.values()) for row in exported} == set(stored) and len(exported) == len(stored), view
        for text, row in zip(csv.DictReader(io.StringIO(benchdb("export", view).stdout)), exported, strict=True):
            assert all(float(text[key]) == value for key, value in row.items() if isinstance(value, float)), view


def test_a_formula_stays_text_in_csv_and_reads_back(benchdb):
    import_values(benchdb, 0.1, 1 / 3, benchmark='=HYPERLINK("x"),y')
    exported = benchdb("export", "samples").stdout
    assert {row["benchmark"] for row in csv.DictReader(io.StringIO(exported))} == {'\'=HYPERLINK("x"),y'}
    benchdb("import", "-", input=exported)
    first, second = benchdb.sql("SELECT benchmark, n, mean, variance FROM stats")
    assert first == second


def test_samples_read_back_to_the_same_statistics(benchdb):
    fill_every_view(benchdb)
    statistics = "SELECT benchmark, metric, unit, direction, n, mean, variance, median FROM stats ORDER BY run_id, 1, 2"
    before = benchdb.sql(statistics)
    exported = benchdb("export", "samples").stdout
    benchdb.db.unlink()
    benchdb("import", "-", input=exported)
    assert benchdb.sql(statistics) == before


def test_after_is_incremental_and_waits_for_a_running_run(benchdb):
    for value in range(1, 6):
        import_values(benchdb, value)
    benchdb("rm", "2")
    benchdb("compare", "1", "3")
    assert [row["run_id"] for row in benchdb.json("export", "stats", "--after", "2")] == [3, 4, 5]
    counts = [len(benchdb.json("export", "comparisons", *runs))
              for runs in (["1"], ["1", "3"], ["4"], ["--after", "3"])]
    assert counts == [1, 1, 0, 0]
    benchdb.sql("UPDATE run SET state = 'running' WHERE id = 4")
    assert [row["run_id"] for row in benchdb.json("export", "runs", "--after", "0")] == [1, 3]


def test_the_summary_is_the_whole_run(benchdb):
    benchdb("run", "-r", "2", "--group-size", "2", "true")
    summary = benchdb.json("export", "summary", "@")
    assert (summary["strong_group_count"], summary["grouped_event_count"]) == (2, 5)
    assert summary["design"] == "grouped_repeated_separate_executions"
    assert summary["kernel_event_groups"][1] == {"events": ["branches", "branch-misses"], "constraint": "strong"}
    assert [group["group_index"] for group in summary["event_groups"]] == [1, 2]
    values = [c["value"] for r in summary["repetitions"] for c in r["counters"] if c["metric"] == "wall-time"]
    merged = summary["counters"][0]
    assert (merged["metric"], merged["n"], merged["max"]) == ("wall-time", 4, max(values))
    assert merged["stability"] in ("stable", "variable", "unstable")
    assert "separate_executions" in [caveat["kind"] for caveat in summary["caveats"]]


def test_artifacts_follow_the_plan(benchdb):
    def artifacts(folder, *options):
        benchdb("run", "-e", "task-clock,page-faults", *options, "true")
        benchdb("export", "artifacts", "@", "-o", f"out/{folder}")
        return {path.name.removeprefix("perf.stat."): path.read_text()
                for path in (benchdb.folder / "out" / folder).iterdir()}

    assert set(artifacts("one", "-r", "1")) == {"csv", "summary.json"}
    assert set(artifacts("repeated", "-r", "2")) == {"csv", "summary.json", "repeat.1.csv", "repeat.2.csv"}
    files = artifacts("both", "-r", "2", "--group-size", "1")
    assert len(files) == 10
    assert files["csv"] == files["repeat.1.csv"] + files["repeat.2.csv"]
    assert files["group.2.csv"] == files["group.2.repeat.1.csv"] + files["group.2.repeat.2.csv"]
    assert ",page-faults" in files["group.2.csv"] and "task-clock" not in files["group.2.csv"]
    assert json.loads(files["summary.json"])["execution_count"] == 4


def test_a_failed_export_leaves_the_good_file(benchdb):
    import_values(benchdb, *range(1, 5000))
    good = benchdb.write("out.csv", "good")
    benchdb("export", "samples", "-o", good, status=4,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000)))
    benchdb("export", "samples", "99", "-o", good, status=2)
    benchdb("export", "samples", "-o", benchdb.db, status=2)
    assert good.read_text() == "good"
    assert sorted(os.listdir(benchdb.folder)) == ["benchdb.db", "out.csv"]


def test_artifacts_of_an_earlier_run_do_not_pass_for_this_ones(benchdb):
    benchdb("run", "-e", "task-clock,page-faults", "--group-size", "1", "true")
    benchdb("export", "artifacts", "-o", "out")
    benchdb.write("out/perf.stat.repeat.mine.csv", "kept")
    benchdb("run", "-r", "2", "true")
    benchdb("export", "artifacts", "-o", "out")
    assert {path.name.removeprefix("perf.stat.") for path in (benchdb.folder / "out").iterdir()} == {
        "csv", "summary.json", "repeat.1.csv", "repeat.2.csv", "repeat.mine.csv"}


def test_output_to_dev_stdout_adds_to_a_log(benchdb):
    import_values(benchdb, 1)
    log = benchdb.write("log", "earlier\n")
    with log.open("a") as stream:
        benchdb("export", "tags", "-o", "/dev/stdout", stdout=stream)
    assert log.read_text() == "earlier\nrun_id,key,value\n"
