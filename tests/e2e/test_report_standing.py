"""How the report says that a benchmark stands today, and what its headline counts."""

import json

import pytest
from histories import DAY, START, commit, import_series, noisy


def levels(*heights, seed=1):
    return noisy(*[(20, height) for height in heights], seed=seed)


def standing(page):
    kind, move = page.script("[report.standings[0].kind, report.standings[0].move?.after / "
                             "report.standings[0].move?.before || null]")
    return kind, move and pytest.approx(move, rel=0.015)


@pytest.mark.parametrize("values, kind, ratio, fates", [
    (levels(1, 1.5, 1.2, 1), "reverted", None, "undone undoing undoing"),
    (levels(1, 1.05, 1.5, 1), "reverted", None, "undone undone undoing"),
    (levels(1, 1.1, 1.3, 1.2, 0.5), "better", 0.5, "undone undone undoing lasting"),
    (levels(1, 10, 1.7), "worse", 1.7, "lasting undoing"),
    (levels(1, 0.1, 1.6), "worse", 16, "undone lasting"),
    (levels(10, 1, 1.3), "worse", 1.3, "lasting lasting"),
    (levels(10, 5, 1, 5), "worse", 5, "lasting undone lasting"),
    (levels(1, 1.2, 1.5), "worse", 1.5, "lasting lasting"),
    (noisy((30, 1), (8, 0.5), (30, 1)), "reverted", None, "undone undoing"),
], ids=["fixed in two", "up in two", "net gain", "partly fixed", "overshoot", "late regression", "lost gain",
        "two losses", "brief dip"])
@pytest.mark.parametrize("direction", ["lower", "higher"])
def test_the_standing_is_true_of_todays_level(benchdb, page, values, kind, ratio, fates, direction):
    power = 1 if direction == "lower" else -1
    import_series(benchdb, {"b": [value ** power for value in values]}, metric="score", unit="", direction=direction)
    page.open()
    assert standing(page) == (kind, ratio and ratio ** power)
    assert [row["fate"] for row in sorted(benchdb.json("changes"), key=lambda row: row["run_id"])] == fates.split()
    said = benchdb("changes").stdout
    assert all(f"  {words}\n" in said for words in page.texts(".levels .faint"))


def test_memory_that_stays_up_is_named_when_the_time_goes_back(benchdb, page):
    import_series(benchdb, {"b": levels(1, 1.5, 1)}, metric="wall-time", unit="s")
    import_series(benchdb, {"b": levels(1e8, 1.8e8, 1.8e8)}, metric="max-rss", unit="B")
    page.open()
    assert standing(page) == ("worse", 1.8) and page.texts(".changes .name + .faint")[0] == "max-rss"
    assert "max-rss" in benchdb("changes").stdout


def test_a_side_branch_speaks_only_when_it_is_asked_for(benchdb, page):
    import_series(benchdb, {"b": noisy((30, 1))}, branch="main", machine="m")
    import_series(benchdb, {"b": noisy((10, 1), (10, 2))}, first=30, branch="trial", machine="m")
    page.open()
    assert page.texts("h1") == ["Nothing changed"] and "machines" not in page.texts(".lead")[0]
    assert page.texts(".changes .name + .faint") == ["wall-time · branch trial"]
    assert float(page.texts(".benchmarks a .right")[0].split()[0]) in (pytest.approx(1, 0.02), pytest.approx(1e3, 0.02))
    page.open("--branch", "trial")
    assert page.texts("h1") == ["1 benchmark got worse"]
    page.open("--every-run")
    assert "every run" in page.find("#filters").text


def import_outcomes(benchdb, *runs):
    for day, (branch, outcomes) in enumerate(runs):
        cases = [{"name": name, "run_type": "iteration", "iterations": 1, "real_time": 9, "cpu_time": 9,
                  "time_unit": "ns", "error_occurred": not ok, "error_message": ""} for name, ok in outcomes.items()]
        file = benchdb.write("cases.json", json.dumps({"context": {"num_cpus": 1}, "benchmarks": cases}))
        benchdb("import", file, "--commit", commit(day), "--branch", branch, "--time", START + day * DAY)


BOTH, B_FAILS = {"a": True, "b": True}, {"a": True, "b": False}


def test_a_failure_on_a_side_branch_is_not_the_headline(benchdb, page):
    import_outcomes(benchdb, *[("main", BOTH)] * 6, ("trial", B_FAILS), ("main", BOTH))
    page.open()
    assert page.texts("h1") == ["Nothing changed"] and page.texts(".troubles") == []
    page.open("--branch", "trial")
    assert page.texts("h1") == ["1 benchmark failed"]


def test_a_benchmark_that_failed_and_was_then_dropped_says_both(benchdb, page):
    import_outcomes(benchdb, *[("main", BOTH)] * 6, ("main", B_FAILS), ("main", {"a": True}))
    page.open()
    assert page.texts(".troubles .faint")[0].startswith("Failed in run 7, and not run since")


@pytest.mark.parametrize("series, headline", [
    ({"a": noisy((60, 1)), "old": levels(1, 2)}, "Nothing changed in 1 of 2 benchmarks"),
    ({"a": noisy((30, 1), (2, 2))}, "The newest run of 1 benchmark is out of line"),
    ({"a": noisy((42, 1)), "gone": levels(1, 0.5)}, "1 benchmark went missing"),
], ids=["retired", "out of line", "missing"])
def test_the_headline_claims_only_what_is_known(benchdb, page, series, headline):
    import_series(benchdb, series)
    page.open()
    assert page.texts("h1") == [headline]


def test_the_headline_owns_up_to_what_it_could_not_judge(benchdb, page):
    import_series(benchdb, {"a": noisy((30, 1))})
    import_series(benchdb, {"new": [1, 1, 5, 5, 5]}, first=25)
    page.open()
    assert page.texts("h1, .rest") == ["Nothing changed in 1 of 2 benchmarks", "steady: 1 · too few runs: 1"]


def test_a_change_of_machine_is_counted_apart_and_hides_no_regression(benchdb, page):
    import_series(benchdb, {"a": levels(1, 1.8, 2.7), **{f"b{i}": levels(1, 1, 1.5, seed=i) for i in range(6)}})
    page.open()
    assert page.texts("h1") == ["1 benchmark got worse, 6 got worse in what may be a change of machine"]
    assert standing(page) == ("worse", 1.8)
