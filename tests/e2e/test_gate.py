"""A gate passes only what it has judged."""
import pytest

OLD, NEW = "a" * 40, "b" * 40


def sizes(benchdb, *options, **values):
    rows = "".join(f"{name},size,{value},bytes\n" for name, value in values.items())
    return benchdb.json("import", *options, "-", input="benchmark,metric,value,unit\n" + rows)["run_ids"][0]


def gate(benchdb, *arguments, **options):
    return benchdb("compare", "--fail-on", "worse", *arguments, **options)


def sides(benchdb, *arguments, **options):
    candidate = benchdb.json("compare", *arguments, **options)["candidates"][0]
    return sorted(candidate["base_run_ids"]), sorted(candidate["run_ids"])


def test_a_value_that_comes_back_is_a_new_run(benchdb):
    assert [sizes(benchdb, app=size) for size in (200, 100, 200, 200, 100, 200)] == [1, 2, 3, 3, 4, 5]
    assert "worse" in gate(benchdb, "@~1", "@", status=1).stdout


def test_a_value_that_comes_back_at_one_commit_is_a_new_run(benchdb):
    assert [sizes(benchdb, "--commit", OLD, app=size) for size in (200, 100, 200)] == [1, 2, 3]


def test_a_backfill_can_be_repeated(benchdb):
    def backfill():
        return [sizes(benchdb, "--commit", OLD, app=1), sizes(benchdb, "--commit", OLD, lib=1),
                sizes(benchdb, "--commit", NEW, app=1), sizes(benchdb, "--time", "2024-01-01", app=1)]
    assert backfill() == backfill() == [1, 2, 3, 4]


def test_equal_files_of_one_import_are_runs_and_the_import_can_be_repeated(benchdb):
    for name, size in zip("abcd", (200, 100, 200, 100)):
        (benchdb.folder / name).write_text(f"benchmark,metric,value,unit\napp,size,{size},bytes\n")
    assert benchdb.json("import", *"abc")["run_ids"] == [1, 2, 3]
    assert benchdb.json("import", *"abcd")["run_ids"] == [1, 2, 3, 4]


def test_a_commit_stands_for_the_latest_run_of_each_of_its_benchmarks(benchdb):
    for commit, name, size in [(OLD, "a", 100), (OLD, "b", 100), (NEW, "a", 100), (NEW, "a", 150), (NEW, "b", 100)]:
        sizes(benchdb, "--commit", commit, **{name: size})
    assert sides(benchdb, f"git:{OLD}", f"git:{NEW}") == ([1, 2], [4, 5])
    gate(benchdb, f"git:{OLD}", f"git:{NEW}", status=1)
    assert sides(benchdb, f"git:{OLD}", "4") == ([1], [4])
    assert sides(benchdb, f"git:{OLD}:a", f"git:{NEW}") == ([1], [4])
    gate(benchdb, f"git:{OLD}", "@", status=0)


def test_a_commit_stands_for_its_runs_on_the_other_sides_machine(benchdb):
    sizes(benchdb, "--commit", OLD, "--machine", "fast", a=100)
    sizes(benchdb, "--commit", OLD, "--machine", "slow", a=200)
    sizes(benchdb, "--commit", NEW, "--machine", "fast", a=150)
    assert sides(benchdb, f"git:{OLD}", "@") == sides(benchdb, f"git:{OLD}", f"git:{NEW}") == ([1], [3])
    sizes(benchdb, "--commit", NEW, "--machine", "slow", a=200)
    assert "--machine" in gate(benchdb, f"git:{OLD}", f"git:{NEW}", status=2).stderr
    gate(benchdb, "--machine", "fast", f"git:{OLD}", f"git:{NEW}", status=1)
    gate(benchdb, "--machine", "slow", f"git:{OLD}", f"git:{NEW}", status=0)
    assert "fast" in gate(benchdb, "--machine", "fats", f"git:{OLD}", f"git:{NEW}", status=2).stderr


def test_a_commit_is_not_compared_with_the_run_itself_if_it_has_another(benchdb):
    sizes(benchdb, "--commit", OLD, a=100)
    assert "one run" in gate(benchdb, f"git:{OLD}", "@", status=1).stderr
    sizes(benchdb, "--commit", OLD, a=150)
    assert sides(benchdb, f"git:{OLD}", "@") == ([1], [2])


@pytest.mark.parametrize("references", [("old", "new"), ("git:HEAD~1", "git:HEAD")])
def test_no_older_run_stands_in_for_one_that_failed(benchdb, repository, references):
    def measure(label, command, status=0):
        benchdb("run", "-r", "3", "--label", label, "--name", label if label == "typo" else "job", "--", command,
                status=status, cwd=repository.path)
    repository.commit(1)
    measure("old", "true")
    repository.commit(2)
    measure("new", "true")
    measure("typo", "false", status=3)
    assert sides(benchdb, *references, cwd=repository.path) == ([1], [2])
    measure("new", "false", status=3)
    assert "run 4 failed" in gate(benchdb, *references, status=2, cwd=repository.path).stderr


def test_other_machines_trip_the_gate(benchdb):
    sizes(benchdb, "--machine", "slow", a=200)
    sizes(benchdb, "--machine", "fast", a=150)
    assert "different machines" in gate(benchdb, "1", "2", status=1).stderr
    benchdb("compare", "1", "2")


def test_a_change_of_unknown_direction_trips_the_gate(benchdb):
    for score in (1000, 100):
        benchdb("import", "-", input=f"benchmark,metric,value\na,score,{score}\n")
    assert "--direction" in gate(benchdb, "@~1", "@", status=1).stderr
    gate(benchdb, "--direction", "lower", "@~1", "@", status=0)


def test_a_command_that_fails_only_now_trips_the_gate(benchdb):
    for command in ("true", "false", "false"):
        benchdb("run", "-r", "3", "--ignore-failure", "--name", "job", "--", command)
    assert "job failed" in gate(benchdb, "--noise", "1000", "1", "2", status=1).stderr
    gate(benchdb, "--noise", "1000", "2", "3", status=0)


def test_a_benchmark_that_failed_is_not_merely_missing(benchdb):
    benchdb("import", "-", input="BenchmarkA 1 5 ns/op\nBenchmarkB 1 5 ns/op\n")
    benchdb("import", "-", input="BenchmarkA 1 5 ns/op\n--- FAIL: BenchmarkB\n")
    assert "failed" in gate(benchdb, "--allow-missing", "1", "2", status=1).stderr


def test_a_benchmark_without_wall_time_is_judged_on_its_own_metric(benchdb):
    for rate in (1000, 100):
        benchdb("import", "-", input=f"benchmark,metric,value,unit\na,wall-time,1,s\nb,throughput,{rate},ops/s\n")
    assert "worse" in gate(benchdb, "1", "2", status=1).stderr


def test_an_import_of_a_topics_commit_belongs_to_that_branch(benchdb, repository):
    repository.commit(1)
    repository.git("checkout", "-qb", "topic")
    repository.commit(2)
    for revision in "HEAD~1", "HEAD":
        benchdb("import", "--commit", revision, "-", input="benchmark,value\na,1\n", cwd=repository.path)
    assert benchdb.sql("SELECT git_branch FROM runs ORDER BY run_id") == [("main",), ("topic",)]
