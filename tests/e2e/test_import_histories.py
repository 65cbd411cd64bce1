"""Whole histories: asv's results folder and github-action-benchmark's data.js."""

import json

import pytest

from importing import failures, load, meanings, refusal, stats

COLUMNS = ["result", "params", "version", "started_at", "duration", "stats_repeat", "samples"]
MAY_17 = 1715938200


def asv_file(benchdb, day, results, machine="lab", environment="conda-py3.12"):
    folder = benchdb.db.parent / "results" / machine
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "machine.json").write_text(json.dumps({"machine": machine, "version": 1}))
    path = folder / f"{99 - day:08x}-{environment}.json"
    path.write_text(json.dumps({
        "commit_hash": f"{99 - day:040x}", "env_name": environment, "date": (MAY_17 + day * 86400) * 1000,
        "params": {"machine": machine, "cpu": "Example"}, "result_columns": COLUMNS, "results": results, "version": 2}))
    return path


def timed(value, version="v1"):
    return {"suite.time_parse": [[value], [], version, (MAY_17 + 864000) * 1000, 1.0, [10]]}


def test_an_asv_folder_gives_a_run_for_each_commit_machine_and_environment(benchdb):
    asv_file(benchdb, 0, timed(0.5))
    asv_file(benchdb, 1, timed(0.6))
    asv_file(benchdb, 1, timed(0.9), environment="conda-py3.9")
    folder = asv_file(benchdb, 1, timed(0.7), machine="mac").parents[1]
    benchdb("import", folder)
    assert benchdb.sql("SELECT machine, git_commit, git_commit_time, time, n, mean FROM runs"
                       " JOIN (SELECT run_id, n, mean FROM stats) USING (run_id) ORDER BY mean") == [
        (machine, f"{99 - day:040x}", MAY_17 + day * 86400, MAY_17 + 864000, 10, mean) for machine, day, mean in [
            ("lab/conda-py3.12", 0, 0.5), ("lab/conda-py3.12", 1, 0.6), ("mac/conda-py3.12", 1, 0.7),
            ("lab/conda-py3.9", 1, 0.9)]]


def test_asv_parameters_units_failures_and_versions(benchdb):
    path = asv_file(benchdb, 0, {
        "s.time_sort": [[1.0, None, float("nan"), 4.0], [["'up'", "'down'"], ["1", "2"]], "v1", None, None, None,
                        [None, None, None, [3.0, 4.0, 8.0]]],
        "s.peakmem_sort": [[2048], []], "s.track_rate": [[5], []], "s.time_edited": [[7.0], [], "0123456789"]})
    (path.parents[1] / "benchmarks.json").write_text(json.dumps({
        "s.time_sort": {"param_names": ["order", "size"], "version": "v1", "type": "time"},
        "s.track_rate": {"type": "track", "unit": "rows/ms"}, "s.time_edited": {"version": "new"}, "version": 2}))
    benchdb("import", path)
    assert stats(benchdb) == {"s.time_sort order=up size=1 version=v1": (None, 1),
                              "s.time_sort order=down size=2 version=v1": (3, 5),
                              "s.time_edited version=01234567": (None, 7)}
    assert failures(benchdb) == ["s.time_sort order=up size=2 version=v1"]
    assert stats(benchdb, "max-rss") == {"s.peakmem_sort": (None, 2048)}
    assert stats(benchdb, "throughput") == {"s.track_rate": (None, 5000)}


def test_an_asv_version_keeps_its_name_when_it_is_no_longer_current(benchdb):
    for day, seconds, version in [(0, 1.0, "old"), (1, 5.0, "new")]:
        folder = asv_file(benchdb, day, timed(seconds, version)).parents[1]
        (folder / "benchmarks.json").write_text(json.dumps({"suite.time_parse": {"version": version}}))
        benchdb("import", folder)
    assert stats(benchdb) == {"suite.time_parse version=old": (10, 1), "suite.time_parse version=new": (10, 5)}


def test_an_asv_file_that_has_changed_adds_only_its_new_results(benchdb):
    first = {"time_a": [[1.0], []], "time_bad": [None, []]}
    for results in [first, {**first, "time_b": [[2.0], []]}, {**first, "time_b": [[3.0], []]}, {"time_a": [[1.0], []]}]:
        folder = asv_file(benchdb, 0, results).parents[1]
        benchdb("import", folder)
        benchdb("import", folder)
    assert benchdb.sql("SELECT benchmark, mean FROM stats ORDER BY 2") == [("time_a", 1), ("time_b", 2), ("time_b", 3)]
    assert failures(benchdb) == ["time_bad"] and benchdb.value("SELECT count(*) FROM runs") == 3
    benchdb("import", "--machine", "other", asv_file(benchdb, 0, {"time_b": [[2.0], []]}))
    assert benchdb.value("SELECT count(*) FROM runs") == 4


@pytest.mark.parametrize("ours, theirs, added", [("a", "ab", 1), ("ab", "a", 0), ("ab", "bc", 1)])
def test_a_merge_adds_only_the_new_results_of_an_asv_file_that_has_changed(benchdb, ours, theirs, added):
    for names, options in (ours, []), (theirs, ["--db", "other.db"]):
        benchdb("import", *options, asv_file(benchdb, 0, {f"time_{name}": [[ord(name)], []] for name in names}))
    for new in added, 0:
        assert benchdb("merge", "other.db", "--format", "csv").stdout.splitlines()[1].endswith(f",{new},{1 - new}")
        assert benchdb.sql("SELECT benchmark, mean FROM stats ORDER BY 1") == [
            (f"time_{name}", ord(name)) for name in sorted({*ours, *theirs})]
    assert benchdb.sql("PRAGMA foreign_key_check") == []


def test_a_merged_asv_run_that_was_compared_stays_whole(benchdb):
    benchdb("import", asv_file(benchdb, 0, {"time_a": [[1], []]}))
    for day in 0, 1:
        benchdb("import", "--db", "other.db", asv_file(benchdb, day, {"time_a": [[1], []], "time_b": [[2], []]}))
    benchdb("compare", "--db", "other.db", 1, 2)
    benchdb("merge", "other.db")
    assert benchdb.sql("SELECT count(*) FROM stats JOIN comparison_runs USING (run_id)") == [(4,)]


@pytest.mark.parametrize("content", ["", '{"commit_hash": "ab'])
def test_a_damaged_asv_file_is_left_out(benchdb, content):
    damaged = asv_file(benchdb, 0, timed(1.0))
    damaged.write_text(content)
    assert damaged.name in benchdb("import", damaged.parents[1], status=2).stderr
    asv_file(benchdb, 1, timed(2.0))
    assert f"left out: {damaged}" in benchdb("import", damaged.parents[1]).stderr
    assert benchdb.sql("SELECT mean FROM stats") == [(2,)]


def test_asv_version_1(benchdb):
    load(benchdb, {"commit_hash": "abc", "date": MAY_17 * 1000, "python": "2.7", "version": 1, "results": {
        "time_a": 0.25, "time_b": {"params": [["1", "2"]], "result": [1, 2]}}})
    assert stats(benchdb) == {"time_a": (None, 0.25), "time_b param1=1": (None, 1), "time_b param1=2": (None, 2)}


def entry(day, *benches, tool="customBiggerIsBetter"):
    return {"commit": {"id": f"{day:040x}", "timestamp": f"2024-05-{day:02}T09:30:00+02:00"}, "tool": tool,
            "date": (MAY_17 + day * 86400) * 1000,
            "benches": [{"name": name, "value": value, "unit": unit} for name, value, unit in benches]}


def data_js(**suites):
    return "window.BENCHMARK_DATA = " + json.dumps({"lastUpdate": 1, "entries": suites}, indent=2)


def test_data_js_gives_each_suite_its_own_history(benchdb):
    load(benchdb, data_js(linux=[entry(1, ("fit", 3, "points")), entry(2, ("fit", 4, "points"))],
                          mac=[entry(2, ("fit", 9, "points"))]))
    assert benchdb.sql("SELECT machine, git_commit, mean FROM history ORDER BY mean") == [
        ("linux", f"{1:040x}", 3), ("linux", f"{2:040x}", 4), ("mac", f"{2:040x}", 9)]
    assert meanings(benchdb) == {"value": ("points", "higher")}


def test_data_js_keeps_the_repetitions_and_the_unit_of_go(benchdb):
    load(benchdb, data_js(go=[entry(1, *[("BenchmarkA", ns, "ns/op\t 0 B/op") for ns in (1e9, 3e9)], tool="go")]))
    assert stats(benchdb) == {"BenchmarkA": (2, 2)}


@pytest.mark.parametrize("tool, unit, direction", [("customBiggerIsBetter", "s", "higher"),
                                                   ("customSmallerIsBetter", "MB/s", "lower")])
def test_the_custom_tools_direction_goes_before_the_units(benchdb, tool, unit, direction):
    worse = 50 if direction == "higher" else 200
    load(benchdb, data_js(ci=[entry(day, ("a", 100 if day < 13 else worse, unit), tool=tool) for day in range(1, 25)]))
    assert [found for _, found in meanings(benchdb).values()] == [direction]
    benchdb("changes", "--fail-on", "worse", "--since", "12", status=1)


@pytest.mark.parametrize("has_line", [True, False])
def test_data_js_folds_gos_values_into_one_benchmark(benchdb, has_line):
    def result(ns):
        return [("BenchmarkA", ns, "ns/op\t 4 MB/s\t 344 B/op")] * has_line + [
            ("BenchmarkA - ns/op", ns, "ns/op"), ("BenchmarkA - MB/s", 4, "MB/s"), ("BenchmarkA - B/op", 344, "B/op")]
    load(benchdb, data_js(go=[entry(1, *result(1e9), *result(3e9), tool="go")]))
    assert sorted(benchdb.sql("SELECT benchmark, metric, n, mean FROM stats")) == [
        ("BenchmarkA", "B/op", 2, 344), ("BenchmarkA", "throughput", 2, 4e6), ("BenchmarkA", "wall-time", 2, 2)]


def test_data_js_keeps_gos_namesakes_apart(benchdb):
    run = entry(1, *[(name, s * 1e9, "ns/op") for name, s in [("A", 1), ("B", 2), ("B", 3), ("A", 4)]], tool="go")
    run["benches"][2]["extra"] = "100 times\n4 procs"
    load(benchdb, data_js(go=[run]))
    assert stats(benchdb) == {"A #1 of 2": (None, 1), "B procs=1": (None, 2), "B procs=4": (None, 3),
                              "A #2 of 2": (None, 4)}


def test_data_js_has_no_benchmarks_for_googles_statistics(benchdb):
    rows = [("a", 1), ("a", 3), ("a_mean", 2), ("a_median", 2), ("a_stddev", 1), ("a_cv", 0.5),
            ("b_mean", 7), ("b_median", 7), ("b_stddev", 1), ("b_cv", 0.1)]
    load(benchdb, data_js(cpp=[entry(1, *[(name, value, "s/iter") for name, value in rows], tool="googlecpp")]))
    assert stats(benchdb) == {"a": (2, 2), "b": (None, 7)}


def test_a_result_without_a_value_is_left_out_of_data_js(benchdb):
    path = benchdb.write("data.js", data_js(ci=[entry(1, ("a", None, "s"), ("b", 1, "s")), entry(2, ("a", None, "s"))]))
    assert "left out of 2 of the entries of 'ci'" in benchdb("import", path).stderr
    assert stats(benchdb) == {"b": (None, 1)} and benchdb.value("SELECT count(*) FROM runs") == 1


def test_a_history_that_has_grown_adds_only_its_new_runs(benchdb):
    entries = [entry(day, ("fit", day, "ms")) for day in (1, 2, 3)]
    first = load(benchdb, data_js(linux=entries[:2]))
    assert load(benchdb, data_js(linux=entries + entries[:1]))[:2] == first
    assert benchdb.value("SELECT count(*) FROM runs") == 3


def test_a_bad_entry_is_named_and_nothing_is_stored(benchdb):
    assert "entry 2 of 'linux'" in refusal(benchdb, data_js(linux=[entry(1, ("a", 1, "s")), entry(2, ("a", "x", "s"))]))


def test_many_runs_are_summed_up(benchdb):
    entries = [entry(day, ("fit", day, "ms")) for day in range(1, 26)]
    load(benchdb, data_js(linux=entries[:5]))
    lines = benchdb("import", benchdb.write("data.js", data_js(linux=entries))).stdout.splitlines()
    assert len(lines) == 2 and lines[1].split()[:5] == ["linux", "20", "5", "25", "25"]


def test_options_cannot_fold_a_history(benchdb):
    path = benchdb.write("data.js", data_js(linux=[entry(1, ("a", 1, "s"))], mac=[entry(1, ("a", 2, "s"))]))
    assert "its own commits" in benchdb("import", "--commit", "abc123", path, status=2).stderr
    assert "would mix the histories" in benchdb("import", "--machine", "ci", path, status=2).stderr


@pytest.mark.parametrize("first, second, counts", [
    ([], [], [1, 1]), (["--label", "new"], ["--label", "new"], [1, 2]), ([], ["--tag", "k=v"], [1, 2]),
    ([], ["--branch", "main"], [1, 2]), (["--tag", "k=v"], ["--tag", "k=v"], [1, 1])])
def test_a_grown_asv_file_loses_only_what_was_imported_alike(benchdb, first, second, counts):
    benchdb("import", *first, asv_file(benchdb, 0, timed(0.5)))
    path = asv_file(benchdb, 0, {**timed(0.5), "suite.time_new": timed(0.7)["suite.time_parse"]})
    for _ in range(2):
        benchdb("import", *second, path)
        assert [count for count, in benchdb.sql("SELECT count(*) FROM stats GROUP BY run_id")] == counts
    benchdb("rm", 1)
    benchdb("import", *second, path)
    assert sorted(benchdb.sql("SELECT mean FROM stats")) == [(0.5,), (0.7,)]
