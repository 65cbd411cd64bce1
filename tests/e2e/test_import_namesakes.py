"""Benchmarks that only share a name are never averaged, and results that are not this run's are left out."""

import json
import os

import pytest

from importing import failures, load, meanings, stats


def running(source, binary):
    return f"     Running {source} (target/release/deps/{binary})\n"


def criterion(seconds):
    return f"encode    time:   [{seconds - 0.5} s {seconds} s {seconds + 0.5} s]\n"


def libtest(seconds):
    return f"running 1 test\ntest encode ... bench: {seconds},000,000,000 ns/iter (+/- 1)\n"


def google(*rows):
    return "Benchmark    Time      CPU   Iterations\n" + "".join(f"{name}   {s} s   1 s   10\n" for name, s in rows)


def go(seconds):
    return f"BenchmarkEncode 1 {seconds}000000000 ns/op\n"


def means_of(benchdb):
    return {name: mean for name, (_, mean) in stats(benchdb).items()}


@pytest.mark.parametrize("result", [criterion, libtest])
def test_cargos_programs_are_kept_apart_and_one_that_runs_again_repeats(benchdb, result):
    load(benchdb, running("benches/a.rs", "a-01") + result(1) + running("benches/b.rs", "b-02") + result(5)
         + running("benches/b.rs", "b-03") + result(9) + running("benches/a.rs", "a-01") + result(3))
    assert means_of(benchdb) == {"encode (benches/a.rs)": 2, "encode (benches/b.rs) #1 of 2": 5,
                                 "encode (benches/b.rs) #2 of 2": 9}


@pytest.mark.parametrize("content", [
    criterion(1) + criterion(5),
    libtest(1) + libtest(5),
    google(("encode", 1)) + google(("encode", 5)),
    google(("encode", 1), ("encode", 5)),
    "name,iterations,real_time,cpu_time,time_unit\nencode,10,1,1,s\nencode,10,5,1,s\n",
    [{"name": "encode", "unit": "s", "value": value} for value in (1, 5)],
    [{"benchmark": "encode", "primaryMetric": {"score": value, "scoreUnit": "s/op"}} for value in (1, 5)],
    {"machine_info": {}, "benchmarks": [{"name": "encode", "stats": {"mean": value}} for value in (1, 5)]},
    {"benchmarks": [{"metadata": {"name": "encode"}, "runs": [{"values": [value]}]} for value in (1, 5)]},
])
def test_a_name_that_one_output_has_twice_is_two_benchmarks(benchdb, content):
    load(benchdb, content)
    assert means_of(benchdb) == {"encode #1 of 2": 1, "encode #2 of 2": 5}


def test_a_namesakes_name_does_not_depend_on_the_order(benchdb):
    small = running("benches/small.rs", "s-01") + criterion(1)
    large = running("benches/large.rs", "l-02") + criterion(9)
    for content in (small + large, large + small, large):
        load(benchdb, content)
    assert sorted(benchdb.sql("SELECT DISTINCT benchmark, mean FROM stats")) == [
        ("encode", 9), ("encode (benches/large.rs)", 9), ("encode (benches/small.rs)", 1)]


def test_a_pipe_is_read_again_for_its_namesakes(benchdb):
    done = benchdb("import", "-", input=libtest(1) + libtest(5))
    assert means_of(benchdb) == {"encode #1 of 2": 1, "encode #2 of 2": 5} and done.stderr.count("--one-run") == 1


def test_a_namesake_may_come_after_much_has_been_written(benchdb):
    load(benchdb, "db: a\n" + go(1) * 150000 + "db: b\n" + go(5))
    assert stats(benchdb) == {"BenchmarkEncode db=a": (150000, 1), "BenchmarkEncode db=b": (1, 5)}
    assert benchdb.value("SELECT count(*) FROM runs") == 1


def test_googles_repetitions_stay_together_in_a_long_table(benchdb):
    rows = [("", 1), ("", 3), ("", 2), ("_mean", 2), ("_median", 2), ("_stddev", 1), ("_max", 3)]
    load(benchdb, google(*[(f"BM_{i}{suffix}", seconds) for i in range(1200) for suffix, seconds in rows]))
    assert stats(benchdb) == {f"BM_{i}": (3, 2) for i in range(1200)}


@pytest.mark.parametrize("content, expected", [
    (go(1) + "PASS\nok  \tex.org/a\t1s\n" + go(5) + "PASS\nok  \tex.org/b\t1s\n" + go(3) + "PASS\nok  \tex.org/a\t1s\n",
     {"BenchmarkEncode (ex.org/a)": 2, "BenchmarkEncode (ex.org/b)": 5}),
    ("".join(f"pkg: a\n{go(s)}PASS\nok  \ta\t1s\n" for s in (1, 3)), {"a.BenchmarkEncode": 2}),
    (go(1) + "PASS\n" + go(5) + "PASS\n", {"BenchmarkEncode #1 of 2": 1, "BenchmarkEncode #2 of 2": 5}),
])
def test_gos_outputs_repeat_only_those_of_their_package(benchdb, content, expected):
    load(benchdb, content)
    assert means_of(benchdb) == expected


@pytest.mark.parametrize("result", [criterion, libtest, lambda seconds: google(("encode", seconds))])
def test_ctests_tests_are_told_apart_when_they_run_together(benchdb, result):
    pairs = zip(result(5).splitlines(), result(1).splitlines())
    load(benchdb, "    Start 1: small\n    Start 2: large\n" + "".join(f"2: {b}\n1: {a}\n" for b, a in pairs))
    assert means_of(benchdb) == {"encode (small)": 1, "encode (large)": 5}


@pytest.mark.parametrize("first, second, expected", [
    ([("x", 1)], [("x", 3)], {"x": 2}),
    ([("x", 1), ("y", 1)], [("x", 3)], {"x": 2, "y": 1}),
    ([("x", 1)], [("x", 9)], {"x": 5}),
    ([("x", 1), ("y", 1)], [("x", 2), ("z", 1)], {"x (a)": 1, "x (b)": 2, "y": 1, "z": 1}),
])
def test_one_run_pools_files_unless_they_show_different_programs(benchdb, first, second, expected):
    benchdb.write("a", google(*first))
    benchdb.write("b", google(*second))
    done = benchdb("import", "--one-run", "a", "b", cwd=benchdb.db.parent)
    assert means_of(benchdb) == expected and ("not pooled" in done.stderr) == ("x (a)" in expected)


@pytest.mark.parametrize("output, names", [
    (google(("x", 1)) + google(("x", 5)), ["x #1 of 2", "x #2 of 2"]),
    (f"goos: linux\ndb: a\n{go(1)}db: b\n{go(5)}", ["BenchmarkEncode #1 of 2", "BenchmarkEncode #2 of 2"]),
])
def test_a_measured_harnesss_namesakes_are_kept_apart(benchdb, output, names):
    benchdb("run", "-r", "3", "--read-output", "--name", "harness", "--", "cat", benchdb.write("output", output))
    found = stats(benchdb)
    del found["harness"]
    assert found == {names[0]: (3, 1), names[1]: (3, 5)}


def test_a_name_with_two_units_is_one_benchmark(benchdb):
    load(benchdb, [{"name": "get", "unit": "s", "value": 1}, {"name": "get", "unit": "ops/s", "value": 5}])
    assert benchdb.sql("SELECT DISTINCT benchmark FROM stats") == [("get",)]


def write_samples(benchdb, name, written, *seconds):
    folder = benchdb.db.parent / "criterion" / name / "new"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "benchmark.json").write_text(json.dumps({"full_id": name}))
    (folder / "sample.json").write_text(json.dumps({"iters": [1] * len(seconds), "times": [s * 1e9 for s in seconds]}))
    os.utime(folder / "sample.json", (written, written))
    return folder.parents[1]


def test_criterions_folder_leaves_out_what_an_earlier_session_wrote(benchdb):
    for name, written, seconds in [("gone", 1000, 1), ("quick", 5000, 1), ("paused", 5200, 2), ("slow", 9000, 800)]:
        root = write_samples(benchdb, name, written, seconds)
    assert "gone/new/sample.json is left out" in benchdb("import", root).stderr
    assert means_of(benchdb) == {"quick": 1, "paused": 2, "slow": 800}


def test_criterions_stored_samples_are_not_another_commits(benchdb):
    write_samples(benchdb, "gone", 1000, 1, 3)
    benchdb("import", "--commit", "aaaaaaa", write_samples(benchdb, "kept", 1001, 4, 6))
    root = write_samples(benchdb, "kept", 1030, 4, 8)
    assert "gone is left out" in benchdb("import", "--commit", "bbbbbbb", root).stderr
    benchdb("import", "--commit", "bbbbbbb", "--label", "again", root)
    assert "under another commit" in benchdb("import", "--commit", "ccccccc", root, status=2).stderr
    assert sorted(benchdb.sql("SELECT run_id, benchmark, mean FROM stats")) == [
        (1, "gone", 2), (1, "kept", 5), (2, "kept", 6), (3, "kept", 6)]


def test_criterions_console_gives_throughput_and_crashes(benchdb):
    load(benchdb, criterion(1) + "          thrpt:  [1 Kelem/s 2.5 Kelem/s 3 Kelem/s]\n change:\n"
         "          time:   [-1% +0% +1%]\n          thrpt:  [-1% +0% +1%]\n"
         "Benchmarking store: Warming up for 3.0000 s\nthread 'main' panicked at a.rs:1:1:\nerror: bench failed\n")
    assert stats(benchdb, "throughput") == {"encode": (None, 2500)}
    assert meanings(benchdb)["throughput"] == ("items/s", "higher")
    assert failures(benchdb) == ["store"]


def test_a_seed_that_a_harness_prints_does_not_hide_a_slowdown(benchdb):
    benchdb.write("seeded", 'for i in 1 2; do echo "seed: $$$i"; echo "BenchmarkA 100 $1 ns/op"; done')
    document = benchdb.json("ab", "--read-output", "-r", 10, "sh seeded 100", "sh seeded 200")
    assert [row["verdict"] for row in document["results"] if row["decides"]] == ["worse", "worse"]


def test_one_run_pools_go_files_of_different_seeds(benchdb):
    files = [benchdb.write(f"{seed}.txt", f"pkg: a\nseed: {seed}\n{go(seed)}PASS\n") for seed in (1, 2, 6)]
    benchdb("import", "--one-run", *files)
    assert means_of(benchdb) == {"a.BenchmarkEncode": 3}


def test_a_benchmarks_own_ok_names_no_package(benchdb):
    load(benchdb, f"pkg: a\n{go(1)}ok done\n{go(3)}ok ready\nPASS\nok  \ta\t1.2s\n")
    assert means_of(benchdb) == {"a.BenchmarkEncode": 2}


def test_a_label_keeps_all_that_criterion_measured_under_it(benchdb):
    benchdb("import", "--label", "old", write_samples(benchdb, "a", 1000, 1, 3))
    benchdb("import", "--label", "new", write_samples(benchdb, "a", 1010, 3, 5))
    benchdb("import", "--label", "new", write_samples(benchdb, "b", 1020, 1, 2))
    assert benchdb.sql("SELECT benchmark, mean FROM stats WHERE run_id = 3 ORDER BY 1") == [("a", 4), ("b", 1.5)]
