"""The results of benchmark harnesses."""

import json

import pytest
from pytest import approx

from importing import failures, load, meanings, means, parameters, refusal, save, stats

GO = """\
goos: linux
pkg: example.org/codec
cpu: Some CPU
Unit hits better=higher
BenchmarkPack/size=16-8   \t    5000\t       200.0 ns/op\t  80.00 MB/s\t      32 B/op\t 3 hits\t 9 p99-ns\t 7 depth
BenchmarkPack/size=16-8   \t    5000\t       300.0 ns/op\t  80.00 MB/s\t      32 B/op\t 3 hits\t 9 p99-ns\t 7 depth
BenchmarkLoud-8           \tconnecting
     100\t        12.00 ns/op
BenchmarkBad-8            \t--- FAIL: BenchmarkBad-8
    codec_test.go:9: no luck
FAIL
pkg: example.org/other
BenchmarkLoud-8           \t     100\t      1000 ns/op
PASS
"""
CONSOLE = """\
2024-03-05T08:15:00+00:00
Run on (4 X 3000 MHz CPU s)
---------------------------------------------------------------------------
Benchmark                 Time             CPU   Iterations UserCounters...
---------------------------------------------------------------------------
BM_copy<int, 2>/64     12.5 ns         12.0 ns     56000000 bytes_per_second=2Gi/s misses=250m a label
BM_sort_mean           1.50 ms         1.25 ms            3
BM_sort_median         1.25 ms         1.00 ms            3
BM_sort_stddev        0.500 ms        0.250 ms            3
BM_sort_cv            33.33 %         20.00 %             3
BM_running_mean         100 ns          100 ns         7000
BM_fail          ERROR OCCURRED: 'no device'
BM_copy_BigO           2.50 N          2.50 N
"""
LIBTEST = """\
running 4 tests
test pack::unit ... ignored
test pack::small  ... bench:       1,250.50 ns/iter (+/- 12.25) = 800 MB/s
test with spaces (x) ... \nWarning: too slow
bench:          90 ns/iter (+/- 1)
test pack::broken ... FAILED

test result: FAILED. 0 passed; 1 failed; 1 ignored; 2 measured
"""


def google_row(name, time, statistic=None, **more):
    row = {"name": name, "run_name": name, "run_type": "iteration", "repetitions": 3, "threads": 1, "iterations": 10,
           "real_time": time, "cpu_time": time, "time_unit": "us", **more}
    if statistic:
        row.update(name=f"{name}_{statistic}", run_type="aggregate", aggregate_name=statistic)
    return row


def test_go(benchdb):
    load(benchdb, GO)
    assert stats(benchdb) == {"example.org/codec.BenchmarkPack/size=16-8": (2, approx(250e-9)),
                              "example.org/codec.BenchmarkLoud-8": (1, 12e-9),
                              "example.org/other.BenchmarkLoud-8": (1, 1e-6)}
    assert meanings(benchdb) == {"wall-time": ("s", "lower"), "throughput": ("B/s", "higher"), "B/op": ("B", "lower"),
                                 "hits": ("", "higher"), "p99-ns": ("s", "lower"), "depth": ("", "none")}
    assert means(benchdb)["throughput"] == 80e6
    assert failures(benchdb) == ["example.org/codec.BenchmarkBad-8"]
    assert parameters(benchdb) == {"size": "16", "gomaxprocs": "8"}
    assert benchdb.value("SELECT machine FROM runs") == "Some CPU"


def test_go_does_not_pool_results_from_different_settings(benchdb):
    load(benchdb, "note: before\nBenchmarkX 1 100 ns/op\nnote: after\nBenchmarkX 1 200 ns/op\nBenchmarkY 1 5 ns/op\n")
    assert stats(benchdb) == {"BenchmarkX note=before": (1, 1e-7), "BenchmarkX note=after": (1, 2e-7),
                              "BenchmarkY": (1, 5e-9)}


def test_libtest(benchdb):
    load(benchdb, LIBTEST)
    assert stats(benchdb) == {"pack::small": (None, 1250.5e-9), "with spaces (x)": (None, 90e-9)}
    assert means(benchdb)["throughput"] == 800e6
    assert failures(benchdb) == ["pack::broken"]
    assert benchdb.value("SELECT count(*) FROM samples") == 0


def test_google_benchmark(benchdb):
    context = {"date": "2024-03-05T09:15:00+01:00", "num_cpus": 4, "host_name": "ci-17"}
    load(benchdb, {"context": context, "benchmarks": [
        google_row("BM_a/size:8/2", 1, items_per_second=5, ratio=float("nan")), google_row("BM_a/size:8/2", 3),
        google_row("BM_a/size:8/2", 2, "mean"), google_row("BM_a/size:8/2", 0.7, "cv"),
        google_row("BM_b", 5, "mean"), google_row("BM_b", 4, "median"), google_row("BM_b", 1, "stddev"),
        google_row("BM_c", 0, error_occurred=True, error_message="no device"), google_row("BM_d", 0, skipped=True),
        {"name": "BM_a_BigO", "run_type": "aggregate", "aggregate_name": "BigO", "big_o": "N"}]})
    assert stats(benchdb) == {"BM_a/size:8/2": (2, approx(2e-6)), "BM_b": (3, 5e-6)}
    assert benchdb.sql("SELECT median, stddev FROM stats WHERE benchmark = 'BM_b'")[0] == (4e-6, 1e-6)
    assert meanings(benchdb)["items_per_second"] == ("items/s", "higher")
    assert failures(benchdb) == ["BM_c"]
    assert parameters(benchdb) == {"size": "8", "arg0": "2"}
    assert benchdb.sql("SELECT machine, time FROM runs") == [("4 CPUs", 1709626500)]


def test_google_benchmarks_console(benchdb):
    load(benchdb, CONSOLE)
    assert stats(benchdb) == {"BM_copy<int, 2>/64": (1, 12.5e-9), "BM_sort": (3, 1.5e-3), "BM_running_mean": (1, 1e-7)}
    assert (means(benchdb)["bytes_per_second"], means(benchdb)["misses"]) == (2**31, 0.25)
    assert failures(benchdb) == ["BM_fail"]


def test_google_benchmarks_counters_in_columns(benchdb):
    load(benchdb, "Benchmark   Time   CPU   Iterations bytes_per_second   hit rate       rows\n"
                  "BM_a        1 ns   1 ns        1000             2k/s       250m         1M a label\n")
    assert means(benchdb) == {"wall-time": 1e-9, "cpu-time": 1e-9, "bytes_per_second": 2048, "hit rate": 0.25,
                              "rows": 1e6}


def test_a_long_console_keeps_each_benchmarks_statistics_together(benchdb):
    rows = [f"BM_{number}{suffix}   2 ns   2 ns   3\n" for number in range(900)
            for suffix in ("_mean", "_median", "_stddev")]
    load(benchdb, "Benchmark   Time   CPU   Iterations\n" + "".join(rows))
    assert set(stats(benchdb)) == {f"BM_{number}" for number in range(900)}


def test_a_harness_under_perf_gives_both(benchdb):
    load(benchdb, CONSOLE + "55,,cs,9,100.00,,\n")
    assert len(stats(benchdb)) == 3 and means(benchdb)["cs"] == 55


def test_hyperfine_1(benchdb):
    load(benchdb, {"results": [
        {"command": "app 1", "mean": 9, "user": 0.5, "times": [1, 3], "exit_codes": [0, 0], "parameters": {"n": "1"}},
        {"command": "app 1", "times": [7], "exit_codes": [0]},
        {"command": "flaky", "user": 0.1, "times": [0, 4, 0], "exit_codes": [1, 0, None]}]})
    assert stats(benchdb) == {"app 1": (2, 2), "app 1 #2": (1, 7), "flaky": (1, 4)}
    assert stats(benchdb, "user-time") == {"app 1": (2, 0.5)}
    assert failures(benchdb) == ["flaky"]
    assert benchdb.sql("SELECT exit_code FROM executions WHERE state = 'failed'") == [(1,), (None,)]


def test_hyperfine_2(benchdb):
    runs = [{"time_wall_clock": {"value": time, "unit": "second"}, "exit_code": code,
             "memory_peak_resident": {"value": 4096, "unit": "byte"}} for time, code in [(1, 0), (3, 0), (0, 2)]]
    load(benchdb, {"schema_version": 2, "results": [{"command": "app", "name": "cold", "measurements": runs}]})
    assert (stats(benchdb), stats(benchdb, "max-rss")) == ({"cold": (2, 2)}, {"cold": (2, 4096)})


def test_pytest_benchmark(benchdb):
    load(benchdb, {"machine_info": {"node": "ci-17", "cpu": {"brand_raw": "Some CPU", "count": 4}},
                   "commit_info": {"id": "1a2b3c", "dirty": True, "branch": "main", "time": "2024-03-05T08:15:00Z"},
                   "benchmarks": [{"fullname": "t.py::a[1]", "params": {"n": 1}, "stats": {"data": [1, 3]}},
                                  {"fullname": "t.py::b", "stats": {"mean": 5, "rounds": 20}}]})
    assert stats(benchdb) == {"t.py::a[1]": (2, 2), "t.py::b": (20, 5)}
    assert benchdb.sql("SELECT machine, git_commit, git_branch, git_dirty FROM runs") == [
        ("Some CPU, 4 CPUs", "1a2b3c", "main", 1)]


def test_jmh(benchdb):
    def result(mode, unit, **score):
        return {"benchmark": "a.B.c", "mode": mode, "threads": 1, "params": {"size": "8", "kind": "x"},
                "primaryMetric": {"scoreUnit": unit, **score},
                "secondaryMetrics": {"·gc.alloc.rate.norm": {"scoreUnit": "B/op", "score": 24}}}

    load(benchdb, [result("thrpt", "ops/ms", rawData=[[1, 2], [3, 6]]),
                   result("sample", "us/op", score=2, rawDataHistogram=[[[[1, 5], [3, 5]]]])])
    assert stats(benchdb, "throughput") == {"a.B.c kind=x size=8 mode=thrpt": (4, 3000)}
    assert stats(benchdb) == {"a.B.c kind=x size=8 mode=sample": (10, 2e-6)}
    assert meanings(benchdb)["throughput"] == ("ops/s", "higher")
    assert means(benchdb)["gc.alloc.rate.norm"] == 24
    assert benchdb.value("SELECT execution_count FROM runs") == 2


def test_criterions_folder_gives_its_latest_samples(benchdb):
    for name, baseline, scale in [("a", "new", 1), ("a", "base", 50), ("g/b", "new", 2)]:
        save(benchdb, {"iters": [1, 2], "times": [10 * scale, 60 * scale]}, f"criterion/{name}/{baseline}/sample.json")
        save(benchdb, {"full_id": name, "throughput": {"Bytes": 30}}, f"criterion/{name}/{baseline}/benchmark.json")
    benchdb("import", "criterion")
    assert stats(benchdb) == {"a": (2, approx(20e-9)), "g/b": (2, approx(40e-9))}
    assert stats(benchdb, "throughput")["a"] == (2, approx(2e9))


def test_criterions_messages(benchdb):
    messages = [{"reason": "compiler-artifact"}, {"reason": "group-complete"},
                *({"reason": "benchmark-complete", "id": name, "iteration_count": [1, 2], "measured_values": [10, 60],
                   "unit": "ns"} for name in "ab")]
    load(benchdb, "   Compiling app\n" + "".join(json.dumps(message) + "\n" for message in messages))
    assert stats(benchdb) == {"a": (2, approx(20e-9)), "b": (2, approx(20e-9))}


def test_criterions_console(benchdb):
    load(benchdb, "fib 20                  time:   [26.0 µs 26.5 µs 27.0 µs]\n"
                  "                        change: [-1.0% +0.5% +2.0%] (p = 0.50 > 0.05)\n"
                  "a_group/with_a_long_name/1024\n"
                  "                        time:   [999.0 ps 1.5000 ns 2.0000 ns]\n")
    assert stats(benchdb) == {"fib 20": (None, 26.5e-6), "a_group/with_a_long_name/1024": (None, 1.5e-9)}


def test_pyperf_leaves_out_calibration_and_warmups(benchdb):
    load(benchdb, {"metadata": {"name": "loop", "loops": 8}, "benchmarks": [
        {"runs": [{"warmups": [[1, 90]]}, {"warmups": [[8, 90]], "values": [1, 2]}, {"values": [6]}]}]})
    assert stats(benchdb) == {"loop": (3, 3)}


@pytest.mark.parametrize("options, direction", [([], "none"), (["--direction", "higher"], "higher")])
def test_github_action_guesses_no_direction(benchdb, options, direction):
    load(benchdb, [{"name": "a", "unit": "ms", "value": 5}, {"name": "b", "unit": "req/s", "value": 70},
                   {"name": "free", "unit": "Megabytes", "value": 2}], *options)
    assert means(benchdb) == {"wall-time": 0.005, "throughput": 70, "value": 2e6}
    assert meanings(benchdb) == {"wall-time": ("s", "lower"), "throughput": ("req/s", "higher"),
                                 "value": ("B", direction)}


def test_bencher(benchdb):
    load(benchdb, {"a": {"latency": {"value": 5}},
                   "b": [{"parameters": {"n": 1}, "measures": {"latency": {"value": 7}}}]})
    assert stats(benchdb) == {"a": (None, 5e-9), "b n=1": (None, 7e-9)}


def bencher_members(count):
    return ",\n".join(f'"b{i}, [{{": {{"file-size": {{"value": {i}, "upper_value": 0}}}}' for i in range(count))


@pytest.mark.parametrize("count, end", [(4096, "}"), (4096, ",}"), (4097, "}"), (10000, "}\nDone.\n")])
def test_an_object_that_is_read_in_parts_loses_nothing(benchdb, count, end):
    load(benchdb, " {" + bencher_members(count) + end)
    assert stats(benchdb, "file-size") == {f"b{i}, [{{": (None, i) for i in range(count)}


@pytest.mark.parametrize("end, message", [
    (",", "cut off"), (', "x": 1}', "'x' has no"), (',\n"x" {}}', "line 5001: malformed JSON")])
def test_a_fault_in_a_later_part_of_an_object_stores_nothing(benchdb, end, message):
    assert message in refusal(benchdb, "{" + bencher_members(5000) + end)


@pytest.mark.parametrize("content, message", [
    (GO[:GO.index("MB/s") + 1], "line 5: the file is cut off"),
    (GO[:GO.index("     100\t")], "BenchmarkLoud-8 on line 7 has no result"),
    (GO.replace("300.0", "3oo.0"), "line 6: '3oo.0'"),
    (GO.replace("200.0", "200,5"), "line 5: '200,5'"),
    (LIBTEST[:LIBTEST.index("50 ns")], "line 3: the file is cut off"),
    (LIBTEST[:LIBTEST.index("test with")], "2 of the tests that line 1 announces are missing"),
    (CONSOLE[:CONSOLE.index("12.0 ns")], "line 6: the file is cut off"),
    (CONSOLE[:CONSOLE.index("m a label")], "line 6: the file is cut off"),
    ("BenchmarkA 9 5 ns/op\nhelloBenchmarkB 9 5 ns/op\n", "line 2: this result does not start with its benchmark"),
    ('{"results": [\n{"command": "a",\n"times": [1, 2', "line 3: the file is cut off"),
    ('{"results": [\n{"command": "a"\n"times": [1, 2]}]}', "line 3: malformed JSON"),
    ({"results": [{"command": "a", "times": [1, "fast"]}]}, "the wall-time of 'a' is \"fast\", not a number"),
    ({"results": []}, "has no results"),
    ({"schema_version": 3, "results": [{"command": "a"}]}, "schema_version is newer"),
])
def test_bad_files_are_refused(benchdb, content, message):
    assert message in refusal(benchdb, content)
