"""ab, on real processes. Differences are large, or reported by the workload, so that load cannot matter."""

import json
import shutil
import signal
import time

import pytest

SHORT, LONG = "sleep 0.001", "sleep 0.08"


def deciding(document):
    return [row for row in document["results"] if row["decides"]]


def kinds(document):
    return {caveat["kind"] for caveat in document["caveats"]}


def script(benchdb, name, body):
    path = benchdb.write(name, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return f"./{name}"


def reporter(benchdb, name, nanoseconds):
    """A harness whose benchmarks always take these times."""
    lines = "".join(f"Benchmark{key} 100 {value} ns/op\n" for key, value in nanoseconds.items())
    return script(benchdb, name, f"printf '{lines}'")


def test_a_clear_difference_is_stored_and_compare_repeats_it(benchdb):
    document = benchdb.json("ab", "--label", "old", "--label", "new", "--fail-on", "worse", SHORT, LONG, status=1)
    (row,) = deciding(document)
    assert (row["metric"], row["verdict"], row["method"]) == ("wall-time", "worse", "paired_sign")
    assert row["n_base"] == row["n_candidate"] >= 10
    assert {"user-time", "system-time", "max-rss"} < {row["metric"] for row in document["results"]}
    assert document["causes"][0]["name"] in ("waiting", "parallelism")
    assert benchdb.json("compare", "old", "new")["results"] == document["results"]
    assert benchdb.sql("SELECT count(DISTINCT pairing_uuid), count(*), min(state), max(state) FROM runs") == [
        (1, 2, "complete", "complete")]
    assert benchdb.value("SELECT count(DISTINCT comparison_id) FROM comparisons") == 1
    assert deciding(benchdb.json("compare", "new", "old"))[0]["verdict"] == "better"


def test_the_order_is_random_and_a_seed_repeats_it(benchdb):
    for seed in 1, 1, 2:
        benchdb("ab", "-r", 40, "--seed", seed, "true", "true")
    first, again, other = (
        [row[0] for row in benchdb.sql("SELECT position FROM executions WHERE run_id = ? ORDER BY repetition", run)]
        for run in (1, 3, 5))
    assert first == again != other and len(first) == 40 and 10 < first.count(1) < 30


def test_it_stops_at_ten_rounds_for_a_change_and_at_forty_for_none(benchdb):
    base, slower = reporter(benchdb, "a", {"X": 100}), reporter(benchdb, "b", {"X": 103})
    for candidate, verdict, rounds in (slower, "worse", 10), (base, "same", 40):
        (row,) = deciding(benchdb.json("ab", "--read-output", "--max-time", "1m", base, candidate))
        assert (row["verdict"], row["n_base"]) == (verdict, rounds)


def test_the_time_limit_never_comes_before_ten_rounds(benchdb):
    document = benchdb.json("ab", "--max-time", "1ms", "--threshold", "1000%", "true", "true")
    assert deciding(document)[0]["n_base"] == 10
    assert "same_executable" in kinds(document)


def test_three_fixed_rounds_are_enough_and_groups_share_a_round(benchdb):
    sides = reporter(benchdb, "a", {"X": 140}), reporter(benchdb, "b", {"X": 100})
    done = benchdb("ab", "-r", 3, "--read-output", "-e", "task-clock,page-faults", "--group-size", 1, *sides)
    assert "B is 1.40x faster" in done.stdout and "3 rounds" in done.stdout
    assert deciding(benchdb.json("compare", 1, 2))[0]["method"] == "paired_t"


def test_several_candidates_share_the_risk(benchdb):
    sides = [reporter(benchdb, name, {"X": value}) for name, value in (("a", 100), ("b", 50), ("c", 200))]
    rows = deciding(benchdb.json("ab", "--read-output", *sides))
    assert [(row["side"], row["verdict"], row["confidence"]) for row in rows] == [
        ("B", "better", 0.975), ("C", "worse", 0.975)]
    assert deciding(benchdb.json("compare", 1, 3))[0] == {**rows[1], "side": "B"}


def test_a_harness_is_gated_on_its_benchmarks_and_not_on_its_process(benchdb):
    times = {f"N{i}": 100 for i in range(300)}
    base = reporter(benchdb, "a", times)
    dawdler = script(benchdb, "b", f"{LONG}; {base}")
    benchdb("ab", "--read-output", "--fail-on", "worse", "-r", 5, base, dawdler)
    regressed = reporter(benchdb, "c", {**times, "N7": 120})
    document = benchdb.json("ab", "--read-output", "--fail-on", "worse", "--max-time", "1ms", base, regressed, status=1)
    (worse,) = [row for row in deciding(document) if row["verdict"] != "same"]
    assert worse["benchmark"].endswith("N7") and worse["n_base"] == 17 and len(deciding(document)) == 300


def test_parameters_are_matched_across_commands(benchdb):
    document = benchdb.json("ab", "-r", 2, "--param", "n=1,2", "true {n}", "echo {n}")
    assert [(row["base_benchmark"], row["benchmark"]) for row in deciding(document)] == [
        ("true 1", "echo 1"), ("true 2", "echo 2")]


def phased(benchdb, name, old, new):
    phase = 'echo "phase $1" >&$BENCHDB_FD; read -r _ <&$BENCHDB_FD; echo "metric cost $2" >&$BENCHDB_FD'
    path = benchdb.write(name, f"#!/bin/bash\nphase() {{ {phase}; }}\nphase old {old}\nphase new {new}\n")
    path.chmod(0o755)
    return f"./{name}"


def test_two_phases_of_one_run_are_paired_with_a_warning(benchdb):
    benchdb("run", "--name", "prog", "--", phased(benchdb, "a", 10, 5))
    document = benchdb.json("compare", "--metric", "cost", "@:prog/old", "@:prog/new")
    (row,) = deciding(document)
    assert (row["ratio"], row["method"]) == (pytest.approx(0.5), "paired_t")
    assert "fixed_order" in kinds(document) and "same_executable" not in kinds(document)


def test_phases_are_matched_across_commands(benchdb):
    sides = phased(benchdb, "a", 10, 5), phased(benchdb, "b", 10, 20)
    document = benchdb.json("ab", "-r", 3, "--metric", "cost", *sides)
    ratios = {row["benchmark"]: row["ratio"] for row in deciding(document)}
    assert (ratios["./b/old"], ratios["./b/new"]) == (1, pytest.approx(4))


def test_a_copy_of_the_same_executable_is_noticed_and_another_environment_is_named(benchdb):
    shutil.copy(shutil.which("true"), benchdb.folder / "copy")
    assert "same_executable" in kinds(benchdb.json("ab", "-r", 2, "true", "./copy"))
    assert "same_executable" not in kinds(benchdb.json("ab", "-r", 2, "--shell", "true", "echo"))
    document = benchdb.json("ab", "-r", 2, "true", "MODE=fast true")
    assert "same_executable" not in kinds(document)
    assert [row["key"] for row in document["differences"]] == ["environment"]


def test_a_failing_side_gives_no_verdict(benchdb):
    done = benchdb("ab", "true", "sh -c 'echo broken >&2; exit 2'", status=3)
    assert "broken" in done.stderr and not done.stdout
    benchdb("compare", 1, 2, status=2)
    assert benchdb.value("SELECT count(*) FROM comparisons") == 0


@pytest.mark.parametrize("arguments", [
    ("true",), ("--label", "a", "true", "true"), ("--label", "a", "--label", "a", "true", "true"),
    ("true", "true | cat"), ("--fail-on", "slow", "true", "true"), ("--build", "make", "true", "true")])
def test_bad_usage_fails_before_anything_is_stored(benchdb, arguments):
    benchdb("ab", *arguments, status=2)
    assert not benchdb.db.exists()


def test_a_dry_run_stores_nothing(benchdb):
    assert "sleep 0.08" in benchdb("ab", "--dry-run", SHORT, LONG).stdout
    assert not benchdb.db.exists()


def test_an_interruption_gives_the_verdict_so_far(benchdb):
    slow = script(benchdb, "slow", f"{LONG}; echo >> count")
    count = benchdb.write("count", "")
    with benchdb.start("ab", "-r", 10000, "--format", "json", SHORT, slow) as process:
        while len(count.read_text()) < 12 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        stdout, _ = process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT
    document = json.loads(stdout)
    assert deciding(document)[0]["verdict"] == "worse" and "interrupted" in kinds(document)
    assert benchdb.json("compare", 1, 2)["results"] == document["results"]
