"""compare --rerun, its cache, and the lines of advice. Each program reports its own cost: nothing is timed."""

import os
import re
import resource
import shutil
import signal
import stat
import subprocess
import time

import pytest
from rebuilds import COST, PROGRAM, build, cache, record, record_two_builds, rerun, type_in
from repositories import Repository, costs


def test_two_builds_of_one_path_are_measured_in_turns(benchdb):
    repository = Repository(benchdb, "project")
    commits = []
    for cost in (10, 20):
        commits.append(repository.commit(cost))
        build(repository.path, cost)
        record(benchdb, "./prog", cwd=repository.path)
    (repository.path / "prog").unlink()
    done = rerun(benchdb, "--fail-on", "worse", 1, 2, status=1)
    assert costs(benchdb) == [10, 20, 10, 20]
    assert f"A is run 1 again, in {repository.path}:\nbenchdb:   ./prog" in done.stderr
    assert benchdb.sql("SELECT command, git_commit, pairing_side, mainline FROM run WHERE id > 2") == [
        ("./prog", commits[0], 1, 0), ("./prog", commits[1], 2, 0)]
    by_commit = benchdb.json("compare", *COST, f"git:{commits[0]}", f"git:{commits[1]}")["candidates"][0]
    assert (by_commit["base_run_ids"], by_commit["run_ids"]) == ([1], [2])
    assert "rerun-" not in done.stdout and not list(cache(benchdb).glob("rerun-*"))
    assert stat.S_IMODE(cache(benchdb).stat().st_mode) == 0o700


def test_a_kept_program_finds_its_library_and_its_neighbours(benchdb):
    def build_library(factor):
        subprocess.run(["cc", "-xc", "-", "-shared", "-o", benchdb.folder / "lib/libf.so"], text=True, check=True,
                       input=f"int factor(void) {{ return {factor}; }}")

    benchdb.write("lib/empty", "")
    benchdb.write("bin/prog.size", "7")
    build_library(2)
    beside = """int factor(void);
        int size(char *self) { char p[4096]; int n; sprintf(p, "%s.size", self); fscanf(fopen(p, "r"), "%d", &n);
                               return n; }"""
    for cost in (1, 3):
        build(benchdb.folder, f"{cost} * factor() * size(argv[0])", "bin/prog", beside,
              ["-Llib", "-lf", "-Wl,-rpath,$ORIGIN/../lib"])
        record(benchdb, "bin/prog")
    rerun(benchdb)
    assert costs(benchdb) == [14, 42, 14, 42]
    build_library(5)
    assert "libf.so has changed since run 1" in rerun(benchdb, status=2).stderr
    assert (benchdb.folder / "bin/prog.size").read_text() == "7"


@pytest.mark.parametrize("words, expected", [
    (["--shell", "./prog | cat"], [10, 20]),
    (["sh", "-c", "./prog; true"], [10, 20]),
    (["--param", "n=1,2", "--setup", "echo {n} >n", "--prepare", "test $(cat n) = {n}", "./prog", "{n}"],
     [10, 10, 20, 20]),
    (["--input", "data", "A=b", "./prog"], [10, 20]),
])
def test_recipes_are_replayed_under_their_own_names(benchdb, words, expected):
    benchdb.write("data", "x")
    record_two_builds(benchdb, *words)
    rerun(benchdb, cwd="/")
    assert costs(benchdb) == expected * 2
    described = "SELECT benchmark, recipe ->> 'command' FROM benchmarks WHERE run_id = ? ORDER BY 1"
    assert benchdb.sql(described, 3) == benchdb.sql(described, 1)
    assert len(benchdb.sql("SELECT DISTINCT command FROM run")) == 1


def test_a_suite_with_a_harness_and_phases_survives_rename_and_rm(benchdb):
    benchdb.write("benchdb.yaml", "benchmarks:\n  one:\n    command: ./prog\n  two:\n    command: ./prog 2\n"
                  "    read-output: true\n")
    for cost in (5, 10, 20):
        harness = f'printf("BenchmarkX 1 {cost} ns/op\\n")'
        build(benchdb.folder, f'(argc > 1 ? {harness} : dprintf(fd, "phase p\\n") + read(fd, *argv, 1), {cost})')
        record(benchdb)
    benchdb("rename", "benchmark", "one", "first")
    benchdb("rm", 1)
    results = benchdb.json("compare", "--rerun", "-r", 3, 2, 3)["results"]
    names = "SELECT benchmark FROM benchmarks WHERE run_id = ? ORDER BY 1"
    assert benchdb.sql(names, 4) == benchdb.sql(names, 2) and ("first/p",) in benchdb.sql(names, 4)
    assert [row["ratio"] for row in results if row["benchmark"].endswith("X")] == [pytest.approx(2)]


def test_a_setup_that_rebuilds_does_not_replace_the_kept_programs(benchdb):
    for cost in (10, 20):
        build(benchdb.folder, cost, "built")
        record(benchdb, "--setup", "cp built prog", "./prog")
    rerun(benchdb)
    assert costs(benchdb) == [10, 20, 10, 20]


def test_a_script_that_would_start_the_new_build_is_refused(benchdb):
    record_two_builds(benchdb, "--shell", "'./prog'")
    assert "would not use the same ./prog as in run 1" in rerun(benchdb, status=2).stderr
    assert costs(benchdb) == [10, 20]


def test_only_what_was_recorded_here_is_run(benchdb):
    record_two_builds(benchdb)
    benchdb("merge", "--db", "merged.db", benchdb.db)
    assert "no proof" in rerun(benchdb, "--db", "merged.db", 1, 2, status=2).stderr
    benchdb.sql("UPDATE run_benchmark SET recipe = json_set(recipe, '$.setup', 'touch edited')")
    assert "is not what you recorded" in rerun(benchdb, status=2).stderr
    cache(benchdb).chmod(0o777)
    assert "mode 700" in rerun(benchdb, status=2).stderr
    assert not (benchdb.folder / "edited").exists() and costs(benchdb) == [10, 20]


def test_a_masked_secret_is_not_replayed(benchdb):
    record_two_builds(benchdb, "./prog", "--password=correct-horse")
    assert "had a secret" in rerun(benchdb, status=2).stderr
    assert not any(b"correct-horse" in path.read_bytes() for path in cache(benchdb).iterdir())


def test_the_least_recently_used_goes_first_and_a_bad_cache_fails_nothing(benchdb):
    record(benchdb, "true", env={"XDG_CACHE_HOME": str(benchdb.write("a-file", ""))})
    record(benchdb, "true")
    for age, name in enumerate(["newer", "older"], 1):
        with open(cache(benchdb) / name, "wb") as file:
            file.truncate(600 << 20)
        os.utime(cache(benchdb) / name, (time.time() - 100 * age,) * 2)
    record(benchdb, shutil.which("sh"), "-c", ":")
    assert (cache(benchdb) / "newer").exists() and not (cache(benchdb) / "older").exists()


def test_an_interruption_and_a_closed_pipe_leave_nothing_behind(benchdb):
    record_two_builds(benchdb, "--prepare", "touch started", "./prog")
    started = benchdb.folder / "started"
    started.unlink()
    with benchdb.start("compare", "--rerun", "-r", 10000, 1, 2) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        process.communicate()
    with benchdb.start("compare", "--rerun", "-r", 3, 1, 2) as process:
        process.stdout.close()
    assert benchdb.sql("SELECT state FROM run WHERE id > 2") == [("interrupted",)] * 2 + [("complete",)] * 2
    assert not list(cache(benchdb).glob("rerun-*"))


def test_the_lines_to_settle_and_to_profile_run(benchdb):
    record_two_builds(benchdb)
    benchdb.env["BENCHDB_DB"] = "another.db"
    said = benchdb("compare", "--db", benchdb.db, *COST, "@~1", "@").stdout
    said = type_in(benchdb, re.search("unpaired: .*", said)[0])
    assert costs(benchdb) == [10, 20, 10, 20]
    line = re.search("benchdb compare --rerun --profile .* 1 2", said)[0]
    if "cannot sample" in benchdb("run", "--profile", "true", status=None).stderr.replace("may not", "cannot"):
        pytest.skip("sampling is forbidden here")
    type_in(benchdb, line + " --max-time 100ms")
    assert costs(benchdb)[4:] == [10, 20]


def test_the_ab_line_keeps_the_options(benchdb):
    benchdb.write("in put", "3")
    for factor in (1, 2):
        record(benchdb, "--shell", "--input", "in put", "--param", "n=1,2", "--timeout", "1m",
               f"echo metric cost $(($(cat) * {{n}} * {factor})) s >&$BENCHDB_FD")
    shutil.rmtree(cache(benchdb))
    type_in(benchdb, re.search("unpaired: .*", benchdb("compare", *COST, 1, 2).stdout)[0])
    assert sorted(costs(benchdb)) == [3, 3, 6, 6, 6, 6, 12, 12]


def test_a_changed_input_gives_a_revs_line_that_runs(benchdb):
    repository = Repository(benchdb, "project")
    (repository.path / ".git/info/exclude").write_text("prog\nbig\n")
    (repository.path / "big").write_text("untracked")
    for cost in (10, 20):
        source = PROGRAM % ("", f'fopen(argv[2], "r") ? {cost} : 0')
        repository.commit(data=cost, Makefile="prog:", **{"prog.c": source})
        subprocess.run(["make", "-B"], cwd=repository.path, check=True)
        record(benchdb, "./prog", "data", "big", cwd=repository.path)
    refusal = rerun(benchdb, status=2, cwd=repository.path).stderr
    assert "data has changed since run 1" in refusal and "With BUILD set" in refusal
    type_in(benchdb, refusal, repository.path, BUILD="make")
    assert costs(benchdb) == [10, 20, 10, 20]


@pytest.mark.parametrize("has_cache", [True, False])
def test_a_harness_that_was_not_read_is_read_in_turns(benchdb, has_cache):
    for cost in (10, 20):
        record(benchdb, "echo", f"BenchmarkX 1 {cost} ns/op")
    if not has_cache:
        shutil.rmtree(cache(benchdb))
    said = type_in(benchdb, re.search("unpaired: .*", benchdb("compare", 1, 2).stdout)[0])
    assert "2.00x slower" in said and "rerun_of" not in said


def test_several_at_once_keep_one_whole_copy(benchdb):
    build(benchdb.folder, 10)
    for process in [benchdb.start("run", "-r", 1, "./prog") for _ in range(4)]:
        process.communicate()
        assert process.returncode == 0
    (kept,) = [path for path in cache(benchdb).iterdir() if not path.name.startswith("run-")]
    assert kept.read_bytes() == (benchdb.folder / "prog").read_bytes()
    assert len(list(cache(benchdb).glob("run-*"))) == 4


def test_a_program_that_is_too_large_to_write_fails_no_run(benchdb):
    build(benchdb.folder, 10, before="char ballast[8 << 20] = {1};")
    record(benchdb, "./prog", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4 << 20,) * 2))
    build(benchdb.folder, 20)
    record(benchdb, "./prog")
    assert "the cache has no copy" in rerun(benchdb, status=2).stderr


@pytest.mark.parametrize("words, output", [
    (["--read-output", "./prog"], "stdout"), (["--results-file", "out", "./prog", "out"], 'fopen(argv[1], "w")')])
def test_a_renamed_case_of_a_harness_keeps_its_name(benchdb, words, output):
    for cost in (10, 20):
        build(benchdb.folder, f'fprintf({output}, "BenchmarkX 1 {cost} ns/op\\n")')
        record(benchdb, *words)
    benchdb("rename", "benchmark", "BenchmarkX", "parse")
    results = benchdb.json("compare", "--rerun", "-r", 3, 1, 2)["results"]
    assert [(row["benchmark"], row["ratio"]) for row in results if row["decides"]] == [("parse", pytest.approx(2))]
