"""No option is dropped: a repeat is for another side, says the same, or is refused."""

import pytest
from processes import lines


def test_fixtures_names_and_inputs_go_to_their_sides(benchdb):
    benchdb.write("a.in", "a\n"), benchdb.write("b.in", "b\n")
    options = [word for side in "ab" for word in (
        "--name", f"name-{side}", "--input", f"{side}.in", "--setup", f"echo setup-{side} >> log",
        "--prepare", f"echo prepare-{side} >> log", "--cleanup", f"echo cleanup-{side} >> log")]
    benchdb("ab", "-r", 2, "--shell", *options, "sed s/^/A/ >> log", "sed s/^/B/ >> log")
    log = lines(benchdb.folder / "log")
    assert log[:2] + log[-2:] == ["setup-a", "setup-b", "cleanup-a", "cleanup-b"]
    assert sorted(zip(log[2:-2:2], log[3:-2:2])) == [("prepare-a", "Aa")] * 2 + [("prepare-b", "Bb")] * 2
    assert benchdb.sql("SELECT benchmark FROM benchmarks ORDER BY run_id") == [("name-a",), ("name-b",)]


def test_one_value_is_for_all_sides(benchdb):
    benchdb("ab", "-r", 2, *["--prepare", "echo p >> log"] * 2, "true", "true", "true")
    assert len(lines(benchdb.folder / "log")) == 6


def test_another_number_of_values_is_refused(benchdb):
    message = benchdb("ab", "--prepare", "true", "--prepare", ":", "true", "true", "true", status=2).stderr
    assert "--prepare is given 2 times" in message and "each of the 3 sides" in message


@pytest.mark.parametrize("words", [
    ["run", "--prepare", "a", "--prepare", "b", "true"], ["run", "-r", 2, "--repetitions=3", "true"],
    ["run", "-l", "a", "-l", "b", "true"], ["ab", "--build", "a", "--build", "b", "--revs", "HEAD,.", "true"],
    ["compare", "--fail-on", "worse", "--fail-on", "inconclusive", 1, 2], ["list", "--db", "a", "--db", "b"],
    ["compare", "--threshold", 1, "--threshold", 5, 1, 2], ["list", "--format", "csv", "--format", "json"],
    ["run", "--timeout", "1s", "--timeout", "2s", "true"], ["run", "--tag", "k=1", "--tag", "k=2", "true"],
    ["bisect", "--setup", "a", "--setup", "b", "HEAD~", "HEAD", "--", "true"]])
def test_a_second_value_is_refused(benchdb, words):
    assert "is given twice" in benchdb(*words, status=2).stderr


def test_a_repeat_that_says_the_same_is_harmless(benchdb):
    benchdb("run", "-r", 2, "-r", 2, "--timeout", "60s", "--timeout", "1m", "--shell", "--shell", "-n", "x", "-n", "x",
            "--tag", "k=1", "--tag", "k=1", "true")
    assert benchdb.value("SELECT n FROM stats WHERE metric = 'wall-time'") == 2
