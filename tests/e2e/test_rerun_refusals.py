"""A rerun replays what differed or refuses, and a printed line measures what differed or is not printed."""

import re
import subprocess

import pytest
from conftest import ROOT
from rebuilds import COST, PROGRAM, build, record, record_two_builds, rerun, type_in
from repositories import costs

SAY = "echo metric cost {} s >&$BENCHDB_FD"


def script(folder, name, text):
    (folder / name).write_text(f"#!/bin/sh\n{text}\n")
    (folder / name).chmod(0o755)


def refusal(benchdb, **options):
    """Checks that nothing is stored and that `compare` does not advise it. Returns the message."""
    said = rerun(benchdb, status=2, **options).stderr
    assert benchdb.value("SELECT count(*) FROM run") == 2
    advice = benchdb("compare", *COST, 1, 2, **options).stdout
    assert "--rerun" not in advice and ("--revs" in advice) == ("--revs" in said)
    return said


@pytest.fixture
def project(repository):
    (repository.path / ".git/info/exclude").write_text("prog\nuntracked\n")
    return repository


def commit_program(project, cost, **files):
    project.commit(**{"prog.c": PROGRAM % ("", cost)}, **files)
    subprocess.run(["cc", "-DN=1", "prog.c", "-o", "prog"], cwd=project.path, check=True)


def test_a_program_behind_a_script_is_measured_by_its_commits(benchdb, project):
    script(project.path, "run.sh", "exec ./prog")
    for cost in (10, 20):
        commit_program(project, cost)
        record(benchdb, "./run.sh", cwd=project.path)
    said = refusal(benchdb, cwd=project.path)
    assert "prog, which has changed since run 1" in said and "With BUILD set" in said
    type_in(benchdb, said, project.path, BUILD="cc prog.c -o prog")
    assert costs(benchdb) == [10, 20, 10, 20]


@pytest.mark.parametrize("last_is_committed", [True, False])
def test_an_edited_module_is_measured_by_its_commits(benchdb, project, last_is_committed):
    project.commit(**{"main.sh": ". ./$(echo mod)ule.sh", "module.sh": SAY.format(10)})
    record(benchdb, "sh", "main.sh", cwd=project.path)
    (project.path / "module.sh").write_text(SAY.format(20))
    if last_is_committed:
        project.commit()
    record(benchdb, "sh", "main.sh", cwd=project.path)
    type_in(benchdb, refusal(benchdb, cwd=project.path), project.path)
    (project.path / "module.sh").write_text(SAY.format(30))
    assert ("--revs" in rerun(benchdb, status=2, cwd=project.path).stderr) == last_is_committed
    assert costs(benchdb) == [10, 20, 10, 20]


def test_other_arguments_do_not_hide_an_edited_module(benchdb):
    benchdb.write("main.sh", ". ./$(echo mod)ule.sh")
    for cost in (10, 20):
        benchdb.write("module.sh", SAY.format(cost))
        record(benchdb, "sh", "main.sh", cost)
    said = refusal(benchdb)
    assert "module.sh, which has changed" in said and "benchdb ab" not in said


@pytest.mark.parametrize("flags", [[], ["-static", "-s"]])
def test_a_rebuilt_driver_does_not_hide_the_program_that_it_starts(benchdb, flags):
    for cost in (10, 20):
        build(benchdb.folder, cost, "helper")
        build(benchdb.folder, f'execlp("./helper", "", NULL) + {cost}', flags=flags)
        record(benchdb, "./prog")
    assert "helper, which has changed" in refusal(benchdb)


def test_a_rebuilt_program_that_is_never_named_refuses_nothing(benchdb):
    for cost in (10, 20):
        build(benchdb.folder, cost + 1, "test")
        build(benchdb.folder, cost + 2, "debug/prog")
        build(benchdb.folder, f'argc > 1 ? system(argv[1]) + puts("a test run") : {cost}')
        record(benchdb, "--prepare", "true", "./prog")
    rerun(benchdb)
    assert costs(benchdb) == [10, 20, 10, 20]


def test_a_program_that_a_wrapper_finds_on_path_is_not_replayed(benchdb, project):
    benchdb.env["PATH"] += f":{benchdb.folder}/bin"
    for cost in (10, 20):
        project.commit(cost)
        build(benchdb.folder, cost, "bin/myprog")
        record(benchdb, "nice", "myprog", cwd=project.path)
    said = refusal(benchdb, cwd=project.path)
    assert "myprog, which has changed" in said and "benchdb ab" not in said


def test_a_file_that_the_program_opens_by_itself_is_not_replayed(benchdb):
    build(benchdb.folder, 'fgetc(fopen("level", "r"))')
    for level in "1z":
        benchdb.write("level", level)
        record(benchdb, "./prog")
    assert "against itself" in refusal(benchdb)


def test_both_sides_inherit_todays_environment(benchdb):
    for k, more in [("1", 0), ("4", 0), ("4", 1)]:
        build(benchdb.folder, f'atoi(getenv("K")) + {more}')
        record(benchdb, "./prog", env={"K": k})
        if benchdb.value("SELECT count(*) FROM run") == 2:
            assert "against itself" in refusal(benchdb)
    rerun(benchdb, 1, 3, env={"K": "7"})
    assert costs(benchdb) == [1, 4, 5, 7, 8]


def test_an_unchanged_benchmark_of_a_suite_goes_along(benchdb):
    benchdb.write("benchdb.yaml", f"benchmarks:\n  ours: ./prog\n  theirs: sh -c '{SAY.format(5)}'\n")
    for cost in (10, 20):
        build(benchdb.folder, cost)
        record(benchdb)
    rerun(benchdb)
    assert benchdb.sql("SELECT benchmark, verdict FROM comparisons WHERE metric = 'cost' "
                       "ORDER BY comparison_id DESC, 1 LIMIT 2") == [("ours", "worse"), ("theirs", "same")]


@pytest.mark.parametrize("words", [
    ["--shell", './prog; sh -c "./prog 2"'], ["--shell", "./prog; ./again.sh"], ["--shell", "./prog; cd .; ./prog"],
    ["./prog", "./prog"], ["--setup", "true", "--shell", "'./prog'"]])
def test_a_use_that_cannot_be_swapped_is_refused(benchdb, words):
    script(benchdb.folder, "again.sh", "./prog")
    record_two_builds(benchdb, *words)
    assert "would not use the same ./" in refusal(benchdb)


def test_a_scan_that_builds_is_measured_by_its_commits(benchdb, project):
    for cost in (10, 20):
        commit_program(project, f"{cost} * N")
        record(benchdb, "--param", "n=1,3", "--setup", "cc -DN={n} prog.c -o prog", "./prog", cwd=project.path)
    said = refusal(benchdb, cwd=project.path)
    assert "run 1 rewrote the program" in said
    type_in(benchdb, said, project.path)
    assert sorted(costs(benchdb)) == [10, 10, 20, 20, 30, 30, 60, 60]


def test_a_setup_makes_its_inputs_again_but_excuses_no_other_file(benchdb):
    benchdb.write("given", "1")
    record_two_builds(benchdb, "--param", "n=1,2", "--setup", "echo {n} >made", "--cleanup", "rm made", "./prog",
                      "made", "given")
    benchdb.write("given", "2")
    assert "given has changed" in refusal(benchdb)
    benchdb.write("given", "1")
    rerun(benchdb)
    assert costs(benchdb) == [10, 10, 20, 20] * 2


@pytest.mark.parametrize("name, words", [
    ("tracked", ["--input", "tracked", "sh", "-c", SAY.format("$(cat)")]),
    ("untracked", ["sh", "-c", SAY.format("$(cat $0)"), "untracked"])])
def test_no_line_is_printed_for_an_input_that_no_revision_would_get(benchdb, project, name, words):
    for cost in (10, 20):
        (project.path / name).write_text(str(cost))
        project.commit()
        record(benchdb, *words, cwd=project.path)
    assert "benchdb ab" not in refusal(benchdb, cwd=project.path)


def test_the_build_that_run_was_given_is_the_one_in_the_line(benchdb, project):
    for cost in (10, 20):
        commit_program(project, cost, data=cost, Makefile="$(error not this)")
        record(benchdb, "--build", "cc prog.c -o prog", "./prog", "data", cwd=project.path)
    type_in(benchdb, refusal(benchdb, cwd=project.path), project.path)
    assert costs(benchdb) == [10, 20, 10, 20]


def recipes(benchdb, run):
    return benchdb.sql("SELECT benchmark, json_remove(recipe, '$.metric') FROM benchmarks WHERE run_id = ? ORDER BY 1",
                       run)


def test_the_line_for_a_suite_keeps_its_file_its_choice_and_its_options(benchdb, project):
    suite = "build: cc prog.c -o prog\nbenchmarks:\n  one: ./prog data {n}\n  two: 'false'\n"
    for cost in (10, 20):
        commit_program(project, cost, data=cost, **{"my suite.yaml": suite})
        record(benchdb, "--suite", "my suite.yaml", "--only", "o*", "--param", "n=1,2", "-w", 1, "--timeout", "90s",
               "-i", cwd=project.path)
    type_in(benchdb, refusal(benchdb, cwd=project.path), project.path)
    assert costs(benchdb) == [10, 10, 20, 20] * 2 and recipes(benchdb, 3) == recipes(benchdb, 1)
    (project.path / "my suite.yaml").write_text(suite.replace("data", "other"))
    assert "benchdb ab" not in rerun(benchdb, status=2, cwd=project.path).stderr


FIELDS = {
    "name": ["--name", "a name"], "input": ["--input", "same"], "setup": ["--setup", "echo 'a b'"],
    "prepare": ["--prepare", "echo $0"], "cleanup": ["--cleanup", "echo >/dev/null"], "shell": ["--shell"],
    "param": ["--name", "scan", "--param", "n=1..2", "--prepare", "echo {n}"], "read-output": ["--read-output"],
    "results-file": ["--results-file", "untracked"], "extract": ["--extract", r"took:s=X 1 ([0-9]+)"],
    "ignore-failure": ["-i"], "warmup": ["-w", 2], "timeout": ["--timeout", "1500.25s"], "cpu": ["--cpu", 0],
    "collector": ["--collector", "native"], "events": ["-e", "page-faults"], "group-size": ["--group-size", 1],
    "all-cpus": ["-a"], "energy": ["--energy"], "environment": ["A=b c"]}
# In every recipe; or only a suite or `ab` gives them.
OTHER_FIELDS = {"command", "words", "folder", "repetitions", "metric", "threshold", "suite"}


def test_every_field_of_a_recipe_is_tried():
    assert set(re.findall(r'FIELD\("(.*?)"', (ROOT / "src/model/recipe.c").read_text())) == {*FIELDS, *OTHER_FIELDS}


@pytest.mark.parametrize("field", FIELDS)
def test_the_line_records_the_same_recipe(benchdb, project, field):
    for cost in (10, 20):
        project.commit(same="", **{"bench.sh": f"{SAY.format(cost)}; echo BenchmarkX 1 {cost} ns/op | tee untracked"})
        done = benchdb("run", "-r", 2, "-e", "cs", *FIELDS[field], "sh", "bench.sh", cwd=project.path, status=None)
        if done.returncode and field in ("all-cpus", "energy"):
            pytest.skip(f"--{field} is not available here")
    said = rerun(benchdb, status=2, cwd=project.path).stderr
    type_in(benchdb, said.replace(" --metric cost", ""), project.path)
    without_reading = "SELECT benchmark, json_remove(recipe, '$.read-output') FROM benchmarks " \
                      "WHERE run_id = ? AND recipe IS NOT NULL ORDER BY 1"
    assert benchdb.sql(without_reading, 3) == benchdb.sql(without_reading, 1) != []
    assert set(benchdb.sql("SELECT benchmark, metric FROM stats WHERE run_id = 1 AND benchmark LIKE '%X'")) <= set(
        benchdb.sql("SELECT benchmark, metric FROM stats WHERE run_id = 3"))
