"""compare, on imported values whose right answer is known."""

import csv
import io
import json
import os
import random
import shutil
import subprocess

import pytest

from conftest import BINARY


def store(benchdb, series, *options):
    """Imports {benchmark or (benchmark, metric, unit): values} as one run, and gives its id."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["benchmark", "metric", "unit", "value"])
    for key, values in series.items():
        key = key if isinstance(key, tuple) else (key, "wall-time", "s")
        writer.writerows([*key, value] for value in values)
    # The time keeps equal content from counting as a repeated import.
    serial = len(list(benchdb.folder.glob("*.csv")))
    path = benchdb.write(f"{serial}.csv", table.getvalue())
    (run_id,) = benchdb.json("import", "--time", 1700000000 + serial, *options, path)["run_ids"]
    return run_id


def around(level, spread=0.002):
    return [level * (1 + spread * step) for step in (-2, 1, 0, -1, 2)]


def verdicts(document):
    return {(row["benchmark"], row["metric"]): row["verdict"] for row in document["results"]}


def kinds(document):
    return {caveat["kind"] for caveat in document["caveats"]}


def test_two_single_benchmarks_are_compared_whatever_their_names(benchdb):
    store(benchdb, {"old": around(0.142)})
    store(benchdb, {"new": around(0.1)})
    document = benchdb.json("compare", 1, 2)
    (row,) = document["results"]
    assert (row["base"], row["candidate"], row["ratio"]) == (0.142, 0.1, 0.1 / 0.142)
    assert (row["n_base"], row["n_candidate"], row["verdict"], row["unit"]) == (5, 5, "better", "s")
    assert row["ratio_low"] < row["ratio"] < row["ratio_high"] < 1
    assert kinds(document) == {"unpaired"}
    assert "B is 1.42x faster, 1.23 to 1.63." in benchdb("compare", 1, 2).stdout
    assert "B is 1.42x slower, 1.23 to 1.63." in benchdb("compare", "@", "@~1").stdout
    (line,) = csv.DictReader(io.StringIO(benchdb("compare", "--format", "csv", 1, 2).stdout))
    assert float(line["ratio_low"]) == row["ratio_low"]


def test_noise_and_threshold_decide_a_small_change(benchdb):
    store(benchdb, {"b": around(1)})
    store(benchdb, {"b": around(1.05)})
    for options, verdict in [((), "inconclusive"), (("--noise", 0), "worse"), (("--noise", "2%"), "worse"),
                             (("--noise", 0, "--threshold", 10), "same")]:
        assert benchdb.json("compare", *options, 1, 2)["results"][0]["verdict"] == verdict


@pytest.mark.parametrize("levels, machine, verdict, method", [
    ([1, 1.004, 0.997, 1.002, 0.999, 1.003, 0.998, 1], "here", "worse", "history"),
    ([2, 2.008, 1.994, 2.004, 0.999, 1.003, 0.998, 1], "here", "worse", "history"),
    ([1, 1.1, 0.92, 1.06, 0.95, 1.12, 0.9, 1], "here", "inconclusive", "history"),
    ([1, 1.004, 0.997, 1.002, 0.999, 1.003, 0.998, 1], "elsewhere", "inconclusive", "allowance"),
    ([1, 1.004, 0.997, 1.002], "here", "inconclusive", "allowance"),
])
def test_drift_is_learned_from_the_history_on_that_machine(benchdb, levels, machine, verdict, method):
    for level in levels:
        store(benchdb, {"b": [level]}, "--machine", machine)
    store(benchdb, {"b": [1.0]}, "--machine", "here")
    store(benchdb, {"b": [1.06]}, "--machine", "here")
    document = benchdb.json("compare", "@~1", "@")
    assert (document["results"][0]["verdict"], document["results"][0]["method"]) == (verdict, method)
    assert ("unpaired" in kinds(document)) == (method == "allowance")


def test_the_sides_of_one_ab_count_once_as_history(benchdb):
    for level in 1, 1.001, 1.002, 1.003, 1.004, 1.005, 1, 1.06:
        store(benchdb, {"b": around(level)})
    assert benchdb.json("compare", 7, 8)["results"][0]["method"] == "history"
    benchdb.sql("UPDATE run SET pairing_uuid = 'ab' || ((id + 1) / 2), pairing_side = 2 - id % 2 WHERE id <= 6")
    assert benchdb.json("compare", 7, 8)["results"][0]["method"] == "allowance"


def test_several_runs_a_side_show_their_own_drift(benchdb):
    for level in 1, 1.06, 1.005, 1.065, 0.995, 1.055:
        store(benchdb, {"f<a,b>": around(level), "other": around(level)})
    (row,) = benchdb.json("compare", "1,3,5:f<a,b>", "2,4,6:f<a,b>")["results"]
    assert (row["verdict"], row["method"], row["n_base"], row["ratio"]) == ("worse", "runs", 15, 1.06)
    assert benchdb.value("SELECT count(*) FROM comparison_runs") == 6
    assert "on both sides" in benchdb("compare", "1,3", "3,4", status=2).stderr
    assert "twice" in benchdb("compare", "1,1", "2", status=2).stderr
    assert "no run 9" in benchdb("compare", "1,9", "2", status=2).stderr


def test_a_suite_trips_the_gate_on_the_one_that_doubled(benchdb):
    rng = random.Random(1)
    for doubled in None, None, 17:
        store(benchdb, {f"b{i}": around(rng.lognormvariate(0, 0.05) * (2 if i == doubled else 1)) for i in range(200)})
    benchdb("compare", "--fail-on", "worse", 1, 2)
    benchdb("compare", "--fail-on", "worse,inconclusive", 1, 2, status=1)
    document = benchdb.json("compare", "--fail-on", "worse", 1, 3, status=1)
    assert [key for key, verdict in verdicts(document).items() if verdict != "inconclusive"] == [("b17", "wall-time")]
    product = 1
    for row in document["results"]:
        product *= row["ratio"]
    assert document["candidates"][0]["geomean"] == pytest.approx(product ** (1 / 200))
    assert "geometric mean" in benchdb("compare", 1, 3).stdout
    visible, folded = benchdb("compare", "--format", "markdown", 1, 3).stdout.split("<details>")
    assert "| b17 |" in visible and "| b18 |" not in visible and "| b18 |" in folded


def test_a_gate_trips_on_a_lost_benchmark_or_on_nothing_compared(benchdb):
    store(benchdb, {"a": around(1), "b": around(1), "c": around(1)})
    store(benchdb, {"a": around(1), "b": around(1), "d": around(1)})
    store(benchdb, {"x": around(1), "y": around(1)})
    store(benchdb, {"a": around(1), "b": around(1), ("c", "size", "B"): [5]})
    gate = ("compare", "--fail-on", "worse")
    assert {"missing_benchmark", "new_benchmark"} <= kinds(benchdb.json(*gate, 1, 2, status=1))
    benchdb(*gate, "--allow-missing", 1, 2)
    benchdb("compare", 1, 2)
    assert "nothing was compared" in benchdb(*gate, "--allow-missing", 1, 3, status=1).stderr
    assert "missing_benchmark" in kinds(benchdb.json(*gate, 1, 4, status=1))
    assert "worse" in benchdb("compare", "--fail-on", "wrose", 1, 2, status=2).stderr


def test_metrics_are_found_by_their_bare_name_and_never_mixed(benchdb):
    for level, name in (1e9, "instructions:u"), (1.03e9, "instructions:u"), (1e9, "instructions"):
        store(benchdb, {"b": around(1), ("b", name, ""): [level] * 3})
    benchdb("compare", "--fail-on", "worse", 1, 2)
    benchdb("compare", "--fail-on", "worse", "--metric", "instructions", 1, 2, status=1)
    assert "instructions:u" in benchdb("compare", "--metric", "instrutions:u", 1, 2, status=2).stderr
    document = benchdb.json("compare", 1, 3)
    assert list(verdicts(document)) == [("b", "wall-time")] and "different_modifiers" in kinds(document)


def test_different_machines_are_named(benchdb):
    store(benchdb, {"b": around(1)}, "--machine", "small", "--commit", "a" * 40)
    store(benchdb, {"b": around(2)}, "--machine", "large", "--commit", "b" * 40)
    document = benchdb.json("compare", 1, 2)
    assert "different_machines" in kinds(document)
    differences = {row["key"]: (row["base"], row["candidate"]) for row in document["differences"]}
    assert differences == {"machine": ("small", "large"), "commit": ("a" * 12, "b" * 12)}


def test_odd_values_never_give_nan(benchdb):
    cases = {"constant": ([5] * 3, [5] * 3, "same"), "zeros": ([0] * 3, [0] * 3, "same"),
             "from zero": ([0] * 3, [7] * 3, "worse"), "to zero": ([7] * 3, [0] * 3, "better"),
             "negative": (around(-1), around(-3), "better"), "one": ([1], [1.01], "inconclusive")}
    for side in 0, 1:
        store(benchdb, {(name, "value", "s"): case[side] for name, case in cases.items()})
    for name, (_, _, verdict) in cases.items():
        sides = "--metric", "value", f"1:{name}", f"2:{name}"
        assert benchdb.json("compare", *sides)["results"][0]["verdict"] == verdict, name
        for form in "text", "markdown", "csv":
            words = benchdb("compare", "--format", form, *sides).stdout.lower()
            assert "nan" not in words and "inf" not in words


def test_a_summary_without_samples_is_enough(benchdb):
    for name, mean in ("a", 1.0), ("b", 1.5):
        stats = {"mean": mean, "median": mean, "stddev": 0.01, "min": mean - 0.02, "max": mean + 0.02, "rounds": 20}
        benchmarks = [{"name": "t", "fullname": "t", "stats": stats}]
        benchdb("import", benchdb.write(f"{name}.json", json.dumps({"machine_info": {}, "benchmarks": benchmarks})))
    (row,) = benchdb.json("compare", 1, 2)["results"]
    assert (row["verdict"], row["ratio"], row["n_base"]) == ("worse", 1.5, 20)


def test_higher_is_better_for_a_throughput(benchdb):
    for name, rate in ("a", 100), ("b", 200):
        benchdb("import", benchdb.write(name, "".join(f"BenchmarkX 9 5 ns/op {rate + i} MB/s\n" for i in range(5))))
    (row,) = [row for row in benchdb.json("compare", 1, 2)["results"] if row["unit"] == "B/s"]
    assert row["verdict"] == "better" and row["ratio"] == pytest.approx(202 / 102)


def test_counters_split_a_change_into_factors(benchdb):
    for wall, cpu, instructions, cycles, misses in (1, 1, 4e9, 2e9, 1e6), (1.5, 3, 8e9, 6e9, 8e6):
        counts = {"instructions": instructions, "cycles": cycles, "branches": 1e8, "branch-misses": misses}
        store(benchdb, {"b": around(wall), ("b", "task-clock", "s"): around(cpu),
                        **{("b", name, ""): [count] * 3 for name, count in counts.items()}})
    causes = {cause["name"]: cause for cause in benchdb.json("compare", 1, 2)["causes"]}
    factors = {name: cause["time_ratio"] for name, cause in causes.items() if cause["kind"] == "factor"}
    assert factors == {"instructions": 2, "cycles per instruction": 1.5, "clock speed": 1, "parallelism": 0.5}
    assert "branch miss rate 1% -> 8%" in benchdb("compare", 1, 2).stdout


def test_without_counters_a_change_is_split_into_user_system_and_waiting(benchdb):
    for wall, user, system in (1, 0.5, 0.25), (3, 1, 0.25):
        store(benchdb, {"b": around(wall), ("b", "user-time", "s"): [user] * 3,
                        ("b", "system-time", "s"): [system] * 3})
    assert "Why: waiting +1.500 s, user +500.0 ms\n" in benchdb("compare", 1, 2).stdout
    assert "Why" not in benchdb("compare", "--metric", "system-time", 1, 2).stdout


def test_a_verdict_is_stored_when_it_differs_from_the_last(benchdb):
    store(benchdb, {"b": around(1)})
    store(benchdb, {"b": around(1.05)})
    for options in (), (), ("--noise", 0), ("--noise", 0), ():
        benchdb("compare", *options, 1, 2)
    benchdb("compare", 2, 1)
    assert [row[0] for row in benchdb.sql("SELECT verdict FROM comparisons ORDER BY comparison_id")] == [
        "inconclusive", "worse", "inconclusive", "inconclusive"]
    benchdb.assert_intact()


def test_a_read_only_file_still_gives_its_verdict(benchdb):
    store(benchdb, {"b": around(1)})
    store(benchdb, {"b": around(2)})
    benchdb.db.chmod(0o444)
    before = benchdb.db.read_bytes()
    powerless = []
    if os.geteuid() == 0:
        powerless = [shutil.which("setpriv") or pytest.skip("needs setpriv"), "--bounding-set", "-dac_override"]
    done = subprocess.run([*powerless, BINARY, "compare", "1", "2"], env=benchdb.env, capture_output=True, text=True)
    assert done.returncode == 0 and "2.00x slower" in done.stdout, done.stderr
    assert benchdb.db.read_bytes() == before


def test_a_failed_run_gives_no_verdict(benchdb):
    store(benchdb, {"b": around(1)})
    store(benchdb, {"b": around(0.001)})
    benchdb.sql("UPDATE run SET state = 'failed' WHERE id = 2")
    done = benchdb("compare", 1, 2, status=2)
    assert "run 2 failed" in done.stderr and not done.stdout


def test_names_stay_text(benchdb):
    for level in 1, 2:
        store(benchdb, {"a|<b>\x1b[31m": around(level), "=cmd()": around(level)})
    assert "\x1b" not in benchdb("compare", 1, 2).stdout
    assert "a\\|\\<b\\>" in benchdb("compare", "--format", "markdown", 1, 2).stdout
    assert "\n=cmd" not in benchdb("compare", "--format", "csv", 1, 2).stdout


def test_a_metric_without_a_direction_is_a_cost_unless_told_otherwise(benchdb):
    for level in 1, 2:
        store(benchdb, {("b", "score", ""): around(level), ("b", "depth", ""): around(1)})

    def judged(*words):
        document = benchdb.json("compare", "--metric", "score", *words)
        return verdicts(document)["b", "score"], "no_direction" in kinds(document)

    assert judged(1, 2) == ("worse", True)
    assert judged(2, 1) == ("better", True)
    assert judged("--direction", "higher", 1, 2) == ("better", False)
    assert judged("--direction", "lower", 1, 2) == ("worse", False)


def test_the_change_column_is_in_percent_throughout(benchdb):
    store(benchdb, {"large": [1], "huge": [1], "new": [0] * 3, "negative": [-1], "zero": [0]})
    store(benchdb, {"large": [4], "huge": [16], "new": [7] * 3, "negative": [-100], "zero": [0]})
    text = benchdb("compare", 1, 2).stdout
    assert all(words in text for words in ("+300.0%", "+1500%", "from 0", "geometric mean +700.0%"))


@pytest.mark.parametrize("levels, verdict", [
    ([1, 1.4, 1.004, 1.403, 0.998, 1.396, 1, 1.4], "worse"),
    ([1, 1.1] * 4, "inconclusive"),
    ([8, 4, 6, 2, 3, 9, 2, 1], "better"),
    ([1, 1, 2, 2, 1, 1, 2, 2, 1, 2], "worse"),
    ([8, 4, 6, 2, 3, 9, 2, 1.5], "inconclusive"),
])
def test_a_history_full_of_real_changes_does_not_hide_the_next(benchdb, levels, verdict):
    for level in levels:
        store(benchdb, {"b": around(level)})
    assert verdicts(benchdb.json("compare", "@~1", "@")) == {("b", "wall-time"): verdict}


def test_the_task_clock_alone_tells_work_from_waiting(benchdb):
    for wall, cpu in (1, 0.5), (3, 1):
        store(benchdb, {"b": around(wall), ("b", "task-clock", "s"): [cpu] * 3})
    assert "Why: waiting +1.500 s, CPU time +500.0 ms\n" in benchdb("compare", 1, 2).stdout
