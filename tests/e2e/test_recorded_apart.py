"""What compare learns from the other runs in the file."""

import random

from test_compare import around, store, verdicts


def test_a_slowdown_after_a_row_of_improvements_trips_the_gate(benchdb):
    for level in 10, 7, 6, 4, 3.1, 2.2, 2, 3:
        store(benchdb, {"b": around(level)})
    (row,) = benchdb.json("compare", "--fail-on", "worse", "@~1", "@", status=1)["results"]
    assert (row["verdict"], row["base"], row["candidate"], row["ratio"]) == ("worse", 2, 3, 1.5)
    assert 1 < row["ratio_low"] < 1.5 < row["ratio_high"]


def test_an_old_spike_in_one_benchmark_does_not_hide_anothers_slowdown(benchdb):
    rng = random.Random(1)
    factors = {(3, 7): 3, (9, 20): 1.15}
    for run in range(10):
        store(benchdb, {f"b{i}": around(rng.lognormvariate(0, 0.005) * factors.get((run, i), 1)) for i in range(50)})
    document = benchdb.json("compare", "--fail-on", "worse", "@~1", "@", status=1)
    assert [name for (name, _), verdict in verdicts(document).items() if verdict != "inconclusive"] == ["b20"]


def test_one_benchmarks_slowdown_is_told_from_a_slower_host(benchdb):
    rng = random.Random(2)
    for host, first in [(host, 1) for host in (1, 1.3, 0.9, 1.2, 1.1, 0.85, 1.25, 1.05, 1, 1.2)] + [(1, 1.2)]:
        store(benchdb, {f"b{i}": [host * rng.lognormvariate(0, 0.005) * (first if i == 0 else 1)] for i in range(10)})
    assert set(verdicts(benchdb.json("compare", 9, 10)).values()) == {"inconclusive"}
    assert verdicts(benchdb.json("compare", 9, 11))["b0", "wall-time"] == "worse"
