"""Whole histories: asv's results folder and github-action-benchmark's data.js."""

import json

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
    assert stats(benchdb) == {"s.time_sort order=up size=1": (None, 1), "s.time_sort order=down size=2": (3, 5),
                              "s.time_edited version=01234567": (None, 7)}
    assert failures(benchdb) == ["s.time_sort order=up size=2"]
    assert stats(benchdb, "max-rss") == {"s.peakmem_sort": (None, 2048)}
    assert stats(benchdb, "throughput") == {"s.track_rate": (None, 5000)}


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
