"""Inputs so large that they are not held in memory whole give what small ones do."""

import json

import pytest

PADDING = "[x\\\"" * 500


def google_rows(count):
    return [{"name": f"BM_case/{row // 5}", "label": PADDING, "iterations": 1, "real_time": row + 1, "time_unit": "s"}
            for row in range(count)]


def test_a_large_document_gives_every_value(benchdb):
    rows = google_rows(4000)
    rows += [{"name": f"BM_old_{statistic}", "iterations": 1, "real_time": value, "time_unit": "s"}
             for statistic, value in (("mean", 7), ("median", 6), ("stddev", 2), ("cv", 1), ("min", 3), ("max", 9))]
    document = {"context": {"executable": "./[a]", "caches": [{"level": 1}]}, "benchmarks": rows, "after": [1]}
    benchdb.write("large.json", json.dumps(document, indent=1))
    benchdb("import", "large.json")
    assert benchdb.sql("SELECT count(*), sum(value) FROM samples") == [(4000, 4000 * 4001 / 2)]
    assert benchdb.sql("SELECT mean, median, stddev, min, max FROM stats WHERE benchmark = 'BM_old'") == [
        (7, 6, 2, 3, 9)]
    assert benchdb.value("SELECT command FROM runs") == "./[a]"


def test_a_large_list_keeps_the_modes_of_a_method_apart(benchdb):
    results = [{"benchmark": f"method{number}", "mode": mode, "jvm": PADDING,
                "primaryMetric": {"scoreUnit": "s/op", "rawData": [[1, 2]]}}
               for mode in ("avgt", "ss") for number in range(2000)]
    benchdb.write("large.json", json.dumps(results))
    benchdb("import", "large.json")
    assert benchdb.sql("SELECT count(DISTINCT benchmark), min(n), max(n) FROM stats") == [(4000, 2, 2)]


@pytest.mark.parametrize("fault", ['{"name": oops},', '{"name": "a"}'])
def test_a_fault_in_a_large_document_is_found_on_its_line(benchdb, fault):
    lines = ['{"context": {}, "benchmarks": [', *(json.dumps(row) + "," for row in google_rows(4000)),
             fault + ' {"name": "b"}', "]}"]
    benchdb.write("large.json", "\n".join(lines))
    assert "line 4002: malformed JSON" in benchdb("import", "large.json", status=2).stderr


def history_table(rows):
    return "run,benchmark,threads,time (s),memory (B)\n" + "".join(
        f"{run},case{case},2,{run + 1},{case + 1}\n" for run, case in rows)


def test_a_long_history_does_not_depend_on_the_order_of_its_rows(benchdb):
    rows = [(run, case) for run in range(30) for case in range(1000)]
    contents = []
    for ordered in (rows, sorted(rows, key=lambda row: row[1])):
        benchdb.db.unlink(missing_ok=True)
        benchdb.write("history.csv", history_table([*ordered, (0, 0)]))
        benchdb("import", "history.csv")
        benchdb("import", "history.csv")
        benchdb.assert_intact()
        contents.append([set(benchdb.sql(f"SELECT * FROM {view}")) for view in ("stats", "parameters", "benchmarks")])
    assert contents[0] == contents[1]
    assert list(map(len, contents[0])) == [60_000, 30_000, 30_000]
    assert benchdb.sql("SELECT DISTINCT run_id, benchmark FROM stats WHERE n = 2") == [(1, "case0 threads=2")]


def test_a_long_history_keeps_its_summaries(benchdb):
    entries = [{"commit": {"id": f"{run + 1:040x}"}, "date": 1_600_000_000_000 + run, "tool": "cargo", "benches": [
        {"name": f"case{case}", "value": run + 1, "range": "± 1", "unit": "s", "extra": PADDING[:300]}
        for case in range(1000)]} for run in range(30)]
    benchdb.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"lastUpdate": 1, "entries": {"ci": entries}}))
    benchdb("import", "data.js")
    assert benchdb.sql("SELECT count(*), sum(mean) FROM stats GROUP BY run_id") == [
        (1000, 1000 * (run + 1)) for run in range(30)]


def test_a_side_of_many_runs_is_stored_once(benchdb):
    benchdb.write("runs.csv", "run,benchmark,value\n" + "".join(f"{run},one,{1 + run % 7}\n" for run in range(2000)))
    benchdb("import", "runs.csv")
    sides = [",".join(f"run-{run}:one" for run in range(1000)), ",".join(map(str, range(1001, 2001)))]
    benchdb("compare", *sides)
    benchdb("compare", *sides)
    assert benchdb.value("SELECT count(*) FROM comparison_runs") == 2000
    assert "did you mean run-1" in benchdb("compare", "1,rnu-1,3", "4", status=2).stderr


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_history_sorted_by_benchmark_gives_what_one_sorted_by_run_does(benchdb, end):
    rows = [(run, case) for case in range(1500) for run in range(40)]

    def stored(rows, fault=""):
        lines = (f'{run},"case\n{case}",{run + case / 1000}' for run, case in rows)
        benchdb.write("table.csv", end.join(["run,benchmark,value", *lines, fault]).encode())
        done = benchdb("import", "--format", "json", "table.csv", status=2 if fault else 0)
        if fault:
            return done.stderr
        found = benchdb.sql("SELECT label, benchmark, n, mean FROM stats JOIN runs USING (run_id) ORDER BY run_id, 2")
        benchdb.db.unlink()
        return found

    assert stored(rows) == stored(sorted(rows)) == [
        (f"run-{run}", name, 1, run + int(name[5:]) / 1000)
        for run in range(40) for name in sorted(f"case\n{case}" for case in range(1500))]
    assert f"line {2 * len(rows) + 2}: 'slow' is not a number" in stored(rows, "20,last,slow")


def test_the_total_of_a_table_that_is_read_in_passes_is_left_out(benchdb):
    rows = "".join(f"{run},case{case},1\n" for case in range(1000) for run in range(30))
    assert "total" in benchdb("import", "-", input=f"run,benchmark,value\n{rows}0,Total,30000\n").stderr
    assert benchdb.sql("SELECT count(*), max(mean) FROM stats") == [(30_000, 1)]
