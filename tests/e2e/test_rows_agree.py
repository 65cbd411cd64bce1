"""A row's columns, change, interval, verdict and heading tell one story. The workloads report their own times."""

import csv
import io

import pytest


def replaying(benchdb, name, *series):
    """A harness whose benchmarks take these times, one after the other and over again."""
    for number, times in enumerate(series):
        benchdb.write(f"{name}.{number}", "".join(f"BenchmarkN{number} 1 {time} ns/op\n" for time in times))
    benchdb.write(f"{name}.count", "0")
    benchdb.write(name, f"""#!/bin/sh
read n < {name}.count; echo $((n + 1)) > {name}.count
for file in {name}.[0-9]; do sed -n "$((n % {len(series[0])} + 1))p" $file; done
""").chmod(0o755)
    return f"./{name}"


def deciding(document):
    (row,) = [row for row in document["results"] if row["decides"]]
    return row


def test_columns_follow_the_change_where_drift_reverses_the_medians(benchdb):
    base = [100, 101, 102, 103, 104, 200, 201, 202, 203, 204, 205]
    candidate = [110, 111, 112, 113, 114, 190, 221, 222, 223, 224, 225]
    sides = replaying(benchdb, "a", base), replaying(benchdb, "b", candidate)
    row = deciding(benchdb.json("ab", "--read-output", "-r", 11, *sides))
    assert row["verdict"] == "worse" and row["base"] == pytest.approx(200e-9)
    assert row["candidate"] == pytest.approx(row["base"] * row["ratio"]) == pytest.approx(220e-9, rel=0.01)
    assert "219.6 ns" in benchdb("compare", 1, 2).stdout
    assert "219.6 ns" in benchdb("compare", "--format", "markdown", 1, 2).stdout
    table = csv.DictReader(io.StringIO(benchdb("compare", "--format", "csv", 1, 2).stdout))
    assert row["candidate"] in [float(line["candidate"]) for line in table]
    assert benchdb.value("SELECT candidate FROM comparisons WHERE benchmark = ?", row["benchmark"]) == row["candidate"]


def test_a_slow_tail_is_shown_and_judged_by_the_totals(benchdb):
    sides = replaying(benchdb, "a", [10] * 20), replaying(benchdb, "b", [8] * 17 + [200] * 3)
    document = benchdb.json("ab", "--read-output", "--max-time", "5m", "--fail-on", "worse", *sides, status=1)
    row = deciding(document)
    assert (row["verdict"], row["method"]) == ("worse", "paired_mean")
    assert row["candidate"] == pytest.approx(row["base"] * row["ratio"]) and row["ratio"] > 3
    assert "slower in total" in document["candidates"][0]["summary"]
    assert "tail" in {caveat["kind"] for caveat in document["caveats"]}


def test_better_waits_for_a_tail_and_says_so_when_it_could_not(benchdb):
    sides = replaying(benchdb, "a", [10]), replaying(benchdb, "b", [8])
    for limit, rounds, warns in ("5m", 40, False), ("1ms", 5, True):
        document = benchdb.json("ab", "--read-output", "--max-time", limit, *sides)
        assert (deciding(document)["verdict"], deciding(document)["n_base"]) == ("better", rounds)
        assert ("few_rounds" in {caveat["kind"] for caveat in document["caveats"]}) == warns


def test_the_heading_gives_the_confidence_of_its_rows(benchdb):
    three = benchdb("ab", "--all", "-r", 3, "true", "true", "true").stdout
    assert "97.5% interval" in three and "95% interval" not in three
    sides = replaying(benchdb, "a", [10], [10]), replaying(benchdb, "b", [10], [20])
    rows = [line.split() for line in benchdb("ab", "--read-output", "-r", 3, *sides).stdout.splitlines()]
    assert ["interval", "confidence", "verdict"] in [row[-3:] for row in rows]
    assert {("95%", "same"), ("97.5%", "worse")} <= {tuple(row[-2:]) for row in rows}


def test_each_side_goes_first_within_two_rounds(benchdb):
    for seed in range(6):
        benchdb("ab", "-r", 2, "--seed", seed, "true", "true")
    assert benchdb.sql("SELECT DISTINCT sum(position) FROM executions WHERE position GROUP BY run_id") == [(3,)]
