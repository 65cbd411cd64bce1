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


def means_of(benchdb):
    return {name: mean for name, (_, mean) in stats(benchdb).items()}


@pytest.mark.parametrize("result", [criterion, libtest])
def test_cargos_programs_are_kept_apart_and_one_that_runs_again_repeats(benchdb, result):
    load(benchdb, running("benches/a.rs", "a-01") + result(1) + running("benches/b.rs", "b-02") + result(5)
         + running("benches/b.rs", "b-03") + result(9) + running("benches/a.rs", "a-01") + result(3))
    assert means_of(benchdb) == {"encode": 2, "encode (benches/b.rs)": 5, "encode (benches/b.rs) #2": 9}


@pytest.mark.parametrize("content", [
    criterion(1) + criterion(5),
    [{"name": "encode", "unit": "s", "value": value} for value in (1, 5)],
    [{"benchmark": "encode", "primaryMetric": {"score": value, "scoreUnit": "s/op"}} for value in (1, 5)],
    {"machine_info": {}, "benchmarks": [{"name": "encode", "stats": {"mean": value}} for value in (1, 5)]},
    {"benchmarks": [{"metadata": {"name": "encode"}, "runs": [{"values": [value]}]} for value in (1, 5)]},
])
def test_a_name_that_one_output_has_twice_is_two_benchmarks(benchdb, content):
    load(benchdb, content)
    assert means_of(benchdb) == {"encode": 1, "encode #2": 5}


def test_a_name_with_two_units_is_one_benchmark(benchdb):
    load(benchdb, [{"name": "get", "unit": "s", "value": 1}, {"name": "get", "unit": "ops/s", "value": 5}])
    assert benchdb.sql("SELECT DISTINCT benchmark FROM stats") == [("get",)]


def test_criterions_folder_leaves_out_what_an_earlier_session_wrote(benchdb):
    root = benchdb.db.parent / "criterion"
    for name, written, seconds in [("gone", 1000, 1), ("quick", 5000, 1), ("slow", 5900, 800)]:
        folder = root / name / "new"
        folder.mkdir(parents=True)
        (folder / "benchmark.json").write_text(json.dumps({"full_id": name}))
        (folder / "sample.json").write_text(json.dumps({"iters": [1], "times": [seconds * 1e9]}))
        os.utime(folder / "sample.json", (written, written))
    assert "gone/new/sample.json is left out" in benchdb("import", root).stderr
    assert means_of(benchdb) == {"quick": 1, "slow": 800}


def test_criterions_console_gives_throughput_and_crashes(benchdb):
    load(benchdb, criterion(1) + "          thrpt:  [1 Kelem/s 2.5 Kelem/s 3 Kelem/s]\n change:\n"
         "          time:   [-1% +0% +1%]\n          thrpt:  [-1% +0% +1%]\n"
         "Benchmarking store: Warming up for 3.0000 s\nthread 'main' panicked at a.rs:1:1:\nerror: bench failed\n")
    assert stats(benchdb, "throughput") == {"encode": (None, 2500)}
    assert meanings(benchdb)["throughput"] == ("items/s", "higher")
    assert failures(benchdb) == ["store"]
