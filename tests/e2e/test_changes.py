"""`changes`: its findings, the view that they fill, and the gate."""

import math
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import BINARY
from histories import DAY, START, commit, import_rows, import_series, noisy

GATE = ("changes", "--fail-on", "worse")


def stored(benchdb):
    return benchdb.sql("SELECT benchmark, machine, kind FROM change_points ORDER BY 1, 2")


def test_findings_come_biggest_first_and_fill_the_view(benchdb):
    import_series(benchdb, {"slower": noisy((20, 1), (20, 1.1)), "faster": noisy((10, 2), (30, 1)),
                            "jumped": noisy((39, 1), (1, 1.3)), "steady": noisy((40, 1))}, machine="m")
    found = benchdb.json("changes")
    assert [(row["benchmark"], row["run_id"], row["kind"], row["verdict"]) for row in found] == [
        ("faster", 11, "step", "better"), ("jumped", 40, "latest", "worse"), ("slower", 21, "step", "worse")]
    assert [row["ratio"] for row in found] == pytest.approx([0.5, 1.3, 1.1], rel=0.015)
    assert {(row["metric"], row["machine"]) for row in found} == {("wall-time", "m")}
    assert benchdb.sql("SELECT benchmark, run_id, ratio FROM change_points ORDER BY 1") == [
        (row["benchmark"], row["run_id"], row["ratio"]) for row in found]
    text = benchdb("changes").stdout
    assert f"{commit(19)[:8]}..{commit(20)[:8]}" in text
    assert text.index("slower") < text.index("out of line") < text.index("jumped")
    assert [row["benchmark"] for row in benchdb.json("changes", "--threshold", "50")] == ["faster"]


def test_a_slower_machine_is_no_step(benchdb):
    import_series(benchdb, {"b": noisy((20, 1))}, machine="fast")
    import_series(benchdb, {"b": noisy((20, 2))}, first=20, machine="slow")
    assert benchdb.json(*GATE) == []


def test_a_filter_leaves_the_other_series_findings_alone(benchdb):
    for machine in "xy":
        import_series(benchdb, {name: noisy((20, 1), (1, 2)) for name in "ab"}, machine=machine)
    benchdb("changes")
    everything = stored(benchdb)
    assert len(everything) == 4
    benchdb("changes", "--until", "2026-01-10")
    benchdb("changes", "--since", "@")
    assert stored(benchdb) == everything
    import_series(benchdb, {"a": [1]}, first=21, machine="x")
    benchdb("changes", "a", "--machine", "x")
    assert stored(benchdb) == everything[1:]
    benchdb.assert_intact()


def test_a_read_only_file_gets_the_findings_printed(benchdb):
    import_series(benchdb, {"b": noisy((10, 1), (10, 2))})
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        binary, db = shutil.copy(BINARY, folder), Path(shutil.copy(benchdb.db, folder))
        db.chmod(0o444)
        done = subprocess.run([binary, "changes", "--db", db], capture_output=True, text=True, check=True, cwd=folder,
                              user="nobody" if os.geteuid() == 0 else None)
        assert "worse" in done.stdout
        assert db.read_bytes() == benchdb.db.read_bytes()


def test_the_gate_looks_only_after_since(benchdb):
    import_series(benchdb, {"b": noisy((20, 1), (20, 1.2))})
    assert "gate tripped: wall-time of b" in benchdb(*GATE, status=1).stderr
    benchdb(*GATE, "--since", "20", status=1)
    assert benchdb.json(*GATE, "--since", "21") == []


@pytest.mark.parametrize("slow_runs", [1, 2, 3, 4])
def test_the_gate_holds_from_the_first_slow_run_on(benchdb, slow_runs):
    series = {f"b{seed}": noisy((20 + slow_runs, 1), seed=seed) for seed in range(200)}
    import_series(benchdb, {**series, "slow": noisy((20, 1), (slow_runs, 1.2))})
    assert benchdb(*GATE, "--since", "20", status=1).stderr.count("gate tripped") == 1


@pytest.mark.parametrize("unit, after, status", [("s", 0.5, 0), ("s", 2, 1), ("ops/s", 0.5, 1), ("ops/s", 2, 0)])
def test_the_gate_knows_which_way_is_worse(benchdb, unit, after, status):
    import_series(benchdb, {"b": noisy((10, 1), (10, after))}, metric="m", unit=unit)
    benchdb(*GATE, status=status)


def test_a_metric_without_a_direction_gates_only_by_itself(benchdb):
    import_series(benchdb, {"b": noisy((10, 1), (10, 2))}, metric="depth", unit="")
    import_series(benchdb, {"b": noisy((20, 1))})
    assert [row["verdict"] for row in benchdb.json(*GATE)] == ["changed"]
    assert "--direction higher" in benchdb(*GATE, "--metric", "depth", status=1).stderr
    benchdb(*GATE, "--direction", "lower", status=1)
    assert [row["verdict"] for row in benchdb.json(*GATE, "--direction", "higher")] == ["better"]


def test_a_fall_without_a_direction_is_not_worse(benchdb):
    import_series(benchdb, {"b": noisy((10, 2), (10, 1))}, metric="score", unit="")
    benchdb(*GATE)
    benchdb(*GATE, "--direction", "higher", status=1)


def test_the_gate_takes_its_verdicts_in_any_order(benchdb):
    import_series(benchdb, {"b": noisy((10, 1))})
    benchdb("changes", "--fail-on", "inconclusive,worse")
    benchdb("changes", "--fail-on", "better", status=2)


def test_a_gate_with_too_little_history_says_so(benchdb):
    import_series(benchdb, {"b": noisy((5, 1))}, machine="m")
    assert "too little history" in benchdb(*GATE, status=5).stderr
    import_series(benchdb, {"b": [1], "new": [1]}, first=5, machine="m")
    assert "1 series has too little history" in benchdb(*GATE).stdout
    benchdb("changes", "--fail-on", "worse,inconclusive", status=5)
    assert "too little history" in benchdb(*GATE, "--since", "@", status=5).stderr
    import_series(benchdb, {"b": [1]}, first=6, machine="replacement")
    assert "on replacement" in benchdb(*GATE, status=5).stderr


def test_a_first_spike_in_a_suite_that_spikes_waits_for_a_second_run(benchdb):
    series = {f"b{seed}": noisy((10 + seed, 1), (1, 2), (19 - seed, 1), seed=seed) for seed in range(8)}
    import_series(benchdb, {**series, "slow": noisy((29, 1), (1, 2))})
    assert "could still be noise" in benchdb(*GATE).stderr
    benchdb("changes", "--fail-on", "worse,inconclusive", status=1)
    import_series(benchdb, {"slow": [2]}, first=30)
    benchdb(*GATE, status=1)


def with_one_spike(level, spike, at):
    return [spike if run == at else level for run in range(14)]


@pytest.mark.parametrize("doubled, spiked, level, spike, status", [
    (("size", "B"), ("wall-time", "s"), 1, 3, 1),
    (("size", "B"), ("system-time", "s"), 0, 0.0004, 1),
    (("wall-time", "s"), ("system-time", "s"), 0, 0.0004, 1),
    (("size", "B"), ("page-faults", ""), 1, 3, 1),
    (("wall-time", "s"), ("system-time", "s"), 0, 0.4, 0),
    (("size", "B"), ("page-faults", ""), 100, 300, 0)])
def test_only_a_spike_that_matters_in_a_like_metric_casts_doubt(benchdb, doubled, spiked, level, spike, status):
    series = {doubled: with_one_spike(100, 200, at=13), spiked: with_one_spike(level, spike, at=6)}
    import_rows(benchdb, [{"benchmark": "job", "metric": metric, "unit": unit, "direction": "lower",
                           "value": values[run], "run": run, "commit": commit(run), "time": START + run * DAY}
                          for run in range(14) for (metric, unit), values in series.items()])
    said = benchdb(*GATE, status=status).stderr
    assert f"{'gate tripped' if status else 'inconclusive'}: {doubled[0]} of job" in said


@pytest.mark.parametrize("slope", [1.02, 1.005])
def test_a_slowdown_that_creeps_in_trips_the_gate(benchdb, slope):
    series = {f"b{seed}": noisy((80, 1), seed=seed) for seed in range(20)}
    import_series(benchdb, {**series, "creeps": noisy((20, 1), *((1, slope ** run) for run in range(60)))})
    found = benchdb.json(*GATE, "--since", "50", status=1)
    assert {(row["benchmark"], row["verdict"]) for row in found} == {("creeps", "worse")}
    assert math.prod(row["ratio"] for row in benchdb.json("changes")) == pytest.approx(slope ** 58, rel=0.05)


def test_the_shortest_history_that_is_judged_may_end_in_two_slow_runs(benchdb):
    import_series(benchdb, {"b": noisy((4, 1), (2, 2))})
    assert "gate tripped: wall-time of b" in benchdb(*GATE, status=1).stderr
