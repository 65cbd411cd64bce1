"""Changes that noise must not hide, and a gate that does not let go of them."""

import random

import pytest
from histories import import_series, noisy

GATE = ("changes", "--fail-on", "worse")


def test_short_dips_are_found_amid_drift(benchdb):
    chance, drift, values = random.Random(4), 0, []
    for run in range(45):
        drift = 0.7 * drift + chance.gauss(0, 0.022)
        values.append((1 + drift) * (0.8 if 25 <= run < 32 or run >= 42 else 1))
    import_series(benchdb, {"insert": values}, metric="throughput", unit="ops/s")
    assert sorted((row["run_id"], row["verdict"]) for row in benchdb.json("changes")) == [
        (26, "worse"), (33, "better"), (43, "worse")]
    benchdb(*GATE, "--since", "40", status=1)


@pytest.mark.parametrize("before", [5, 6, 8])
def test_a_lasting_slowdown_keeps_the_gate_tripped(benchdb, before):
    for run in range(before + 6):
        series = {f"b{seed}": noisy((1, 1), seed=1000 * run + seed) for seed in range(199)}
        import_series(benchdb, {**series, "slow": noisy((1, 10 if run >= before else 1), seed=-run)}, first=run)
        if run >= before:
            assert "gate tripped: wall-time of slow" in benchdb(*GATE, status=1).stderr
