"""Which runs share a series, and what the gate makes of benchmarks and machines that come and go."""

import shutil

import pytest
from histories import commit, import_rows, import_series, noisy

GATE = ("changes", "--fail-on", "worse")
SCRIPT = "read cost; echo metric cost $cost s >&$BENCHDB_FD"
CANNOT_JUDGE = 5


def measure(benchdb, cwd, *options, cost="cost", script=SCRIPT, status=0):
    benchdb("run", "-e", "cs", "-r", 1, "--input", cost, *options, "--", "sh", "-c", script, cwd=cwd, status=status)


def measure_commits(repository, *costs, options=()):
    for cost in costs:
        repository.commit(cost)
        measure(repository.benchdb, repository.path, *options)


def lines(benchdb, *options):
    found = {}
    for row in benchdb.json("history", "--metric", "cost", *options):
        found.setdefault(row["line"], []).append(row["median"])
    return found


def gate(repository, *options, status=0):
    return repository.benchdb(*GATE, "--metric", "cost", *options, cwd=repository.path, status=status).stderr


def test_each_branch_is_judged_apart(benchdb, repository):
    measure_commits(repository, *[1] * 6)
    repository.git("switch", "-qc", "slow")
    measure_commits(repository, 9, 9, 9)
    assert lines(benchdb) == {None: [1] * 6, "branch slow": [9] * 3}
    assert "branch slow" in gate(repository, status=CANNOT_JUDGE)
    gate(repository, "--every-run", status=1)
    gate(repository, "--branch", "main")
    repository.git("switch", "-q", "main")
    assert "judges branch main" in gate(repository)
    assert "(branch slow)" in benchdb("history").stdout


def test_a_detached_commit_belongs_to_the_branch_that_holds_it(benchdb, repository):
    on_main = repository.commit(1)
    repository.git("switch", "-qc", "a-fix")
    on_fix = repository.commit(2)
    repository.git("switch", "-q", "--detach")
    on_none = repository.commit(3)
    clone = benchdb.folder / "clone"
    repository.git("clone", "-q", "--branch", "main", ".", str(clone))
    for held in on_main, on_fix, on_none:
        repository.git("switch", "-q", "--detach", held)
        measure(benchdb, repository.path)
    repository.git("-C", str(clone), "switch", "-q", "--detach", on_fix)
    measure(benchdb, clone)
    assert [branch for branch, in benchdb.sql("SELECT git_branch FROM runs")] == [
        "main", "a-fix", "(detached)", "a-fix"]


def test_runs_that_know_no_branch_continue_the_main_one(benchdb):
    import_series(benchdb, {"b": [1]}, metric="cost")
    import_series(benchdb, {"b": [2]}, first=1, metric="cost", branch="a-fix")
    import_series(benchdb, {"b": [3]}, first=2, metric="cost", branch="main")
    assert lines(benchdb) == {None: [1, 3], "branch a-fix": [2]}


def test_edits_and_experiments_are_shown_but_not_judged(benchdb, repository):
    measure_commits(repository, *[1] * 6, options=("--name", "b"))
    (repository.path / "cost").write_text("9\n")
    measure(benchdb, repository.path, "--name", "b")
    repository.git("checkout", "cost")
    benchdb("ab", "--name", "b", "-e", "cs", "-r", 3, "--shell",
            *(f"echo metric cost {cost} s >&$BENCHDB_FD" for cost in (7, 8)), cwd=repository.path)
    found = lines(benchdb)
    assert found[None] == [1] * 6 and sorted(found["not mainline"]) == [7, 8, 9]
    assert "(not mainline)" in benchdb("history", "b").stdout
    gate(repository)
    repository.commit(1)
    (repository.path / "cost").write_text("9\n")
    measure(benchdb, repository.path, "--name", "b")
    assert "uncommitted edits" in gate(repository, status=CANNOT_JUDGE)


def test_another_input_or_folder_is_another_series(benchdb, repository):
    repository.commit(1, big=5)
    (repository.path / "sub").mkdir()
    (repository.path / "sub/cost").write_text("7\n")
    elsewhere = shutil.copytree(repository.path, benchdb.folder / "elsewhere")
    for cwd, cost in (repository.path, "cost"), (repository.path, "big"), (repository.path / "sub", "cost"), (
            elsewhere, "./cost"):
        measure(benchdb, cwd, cost=cost)
    assert lines(benchdb) == {None: [1, 1], "input big": [5], "folder sub": [7]}


def test_a_named_benchmark_keeps_its_history_and_marks_a_new_recipe(benchdb, repository):
    measure_commits(repository, *[1] * 6, options=("--name", "b"))
    repository.commit(big=5)
    measure(benchdb, repository.path, "--name", "b", cost="big", script=SCRIPT + "; true")
    assert [row["recipe_changed"] for row in benchdb.json("history", "--metric", "cost")] == [0] * 6 + [1]
    assert "new recipe" in benchdb("history", "b", "--metric", "cost").stdout
    assert "its recipe changed" in gate(repository, status=1)


def test_a_failed_run_trips_the_gate_until_it_is_made_up_for(benchdb, repository):
    measure_commits(repository, *[1] * 6, options=("--name", "b"))
    for _ in range(8):
        measure(benchdb, repository.path, "--name", "b", script="false", status=3)
        assert "b on" in gate(repository, "b", status=1) and "failed in run" in gate(repository, status=1)
        repository.commit()
    measure(benchdb, repository.path, "--name", "b")
    gate(repository)


@pytest.mark.parametrize("only", [(), ("gone",)])
def test_a_vanished_benchmark_trips_the_gate_until_it_is_accepted(benchdb, only):
    import_series(benchdb, {"stays": noisy((12, 1)), "gone": noisy((10, 1))})
    assert "gone on unknown has not been measured since run 10" in benchdb(*GATE, *only, status=1).stderr
    benchdb(*GATE, *only, "--since", "10", status=1)
    benchdb(*GATE, *only, "--since", "11", status=CANNOT_JUDGE if only else 0)


def test_a_benchmark_that_is_measured_now_and_then_has_not_vanished(benchdb):
    import_rows(benchdb, [{"benchmark": name, "value": 1, "run": run} for run in range(40)
                          for name in ("always", "nightly") if name == "always" or run % 5 == 0])
    benchdb(*GATE)


@pytest.mark.parametrize("since", [(), ("--since", "2000-01-01")])
def test_what_was_retired_long_ago_is_left_alone(benchdb, since):
    import_series(benchdb, {"b": [1]}, machine="rare")
    import_series(benchdb, {"b": noisy((6, 1), (4, 2))}, machine="old")
    import_series(benchdb, {"b": noisy((30, 1)), "retired": noisy((9, 1), (1, 2))}, machine="m")
    assert [(row["machine"], row["kind"]) for row in benchdb.json(*GATE, *since)] == [("old", "step")]


def test_a_slowdown_on_one_of_the_machines_that_take_turns_keeps_the_gate_tripped(benchdb):
    for day in range(30):
        slow = day % 3 == 0 and day > 22
        import_series(benchdb, {"b": noisy((1, 2 if slow else 1), seed=day)}, first=day, machine=f"m{day % 3}")
    assert "on m0" in benchdb(*GATE, status=1).stderr


def test_a_new_project_is_told_from_a_regression(benchdb):
    for day in range(6):
        import_series(benchdb, {"b": [1]}, first=day)
        benchdb(*GATE, status=0 if day == 5 else CANNOT_JUDGE)
    import_series(benchdb, {"b": [1]}, first=6, machine="new")
    benchdb(*GATE, status=CANNOT_JUDGE)
    import_series(benchdb, {"b": [2]}, first=6)
    benchdb(*GATE, status=1)


def test_a_benchmark_without_a_direction_is_judged_beside_those_with_one(benchdb):
    import_series(benchdb, {"size": noisy((10, 1), (10, 2))}, metric="depth", unit="")
    import_series(benchdb, {"b": noisy((20, 1))})
    assert "depth of size" in benchdb(*GATE, status=1).stderr


def test_a_case_that_failed_in_an_imported_file_trips_the_gate(benchdb):
    for day in range(7):
        result = "test b ... bench: 100 ns/iter (+/- 1)" if day < 6 else "test b ... FAILED"
        benchdb("import", "--commit", commit(day), "-", status=None,
                input=f"test a ... bench: 100 ns/iter (+/- 1)\n{result}\n")
    assert "b on unknown failed in run 7" in benchdb(*GATE, status=1).stderr
