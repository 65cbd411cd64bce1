"""What is known while measuring is stored, and never guessed back from a name."""

import json
import subprocess

import pytest


def phased(benchdb, seconds, name="prog"):
    """A program that does nearly all of its work before its one phase."""
    benchdb.write("prog", f"#!/bin/sh\nsleep {seconds}\necho 'phase end' >&7; read -r _ <&7\n").chmod(0o755)
    benchdb("run", "--name", name, "./prog")


def kinds(benchdb, run_id):
    return benchdb.sql("SELECT benchmark, kind, parent FROM benchmarks WHERE run_id = ? ORDER BY 1", run_id)


@pytest.mark.parametrize("name", ["prog", "app"])
def test_a_renamed_program_with_a_phase_is_still_judged(benchdb, name):
    phased(benchdb, 0.04)
    benchdb("rename", "benchmark", "prog", "app")
    phased(benchdb, 0.32, name)
    assert kinds(benchdb, 1) == kinds(benchdb, 2) == [("app", "process", None), ("app/end", "phase", "app")]
    results = benchdb.json("compare", "--fail-on", "worse", 1, 2, status=1)["results"]
    assert ("app", "worse") in [(row["benchmark"], row["verdict"]) for row in results if row["decides"]]


def test_a_phase_stays_one_under_any_name_and_in_any_file(benchdb):
    phased(benchdb, 0.04)
    phased(benchdb, 0.32)
    benchdb("rename", "benchmark", "prog/end", "finale")
    benchdb("merge", "--db", "other.db", benchdb.db)
    results = benchdb.json("compare", "--db", "other.db", "--fail-on", "worse", 1, 2, status=1)["results"]
    assert {row["benchmark"] for row in results if row["decides"]} == {"prog", "finale"}


def test_a_process_and_a_case_of_one_name_stay_apart(benchdb):
    benchdb("run", "--read-output", "--name", "BenchmarkX", "echo", "BenchmarkX 10 5 ns/op")
    assert kinds(benchdb, 1) == [("BenchmarkX", "process", None), ("BenchmarkX/BenchmarkX", "case", "BenchmarkX")]
    assert benchdb.sql("SELECT n, mean > 1e-6 FROM stats WHERE metric = 'wall-time' ORDER BY benchmark") == [
        (3, 1), (3, 0)]
    benchdb("run", "--read-output", "--name", "other", "echo", "BenchmarkX 10 50 ns/op")
    (result,) = [row for row in benchdb.json("compare", 1, 2)["results"] if row["decides"]]
    assert (result["benchmark"], result["ratio"]) == ("BenchmarkX", pytest.approx(10))


@pytest.mark.parametrize("metric, verdict", [("defaults_score", "inconclusive"), ("page-faults", "worse"),
                                             ("cpu_core/instructions/u", "worse"),
                                             ("instructions_left", "inconclusive")])
def test_a_metric_is_not_taken_for_one_that_it_is_spelt_like(benchdb, metric, verdict):
    for level in (1000, 1050):
        benchdb("import", "-", input="benchmark,metric,value,unit\n" + "".join(
            f"b,{metric},{level + extra},\n" for extra in range(5)))
    assert benchdb.json("compare", 1, 2)["results"][0]["verdict"] == verdict


def test_a_recipe_is_enough_to_run_it_again(benchdb):
    benchdb.write("in 1", "text")
    benchdb("run", "--param", "n=1", "--input", "in {n}", "--prepare", "true", "--timeout", "5", "-w", "1", "-e",
            "page-faults", "--", "LEVEL={n}", "grep", "-c", "t x*{n}|t", "-E")
    assert json.loads(benchdb.value("SELECT recipe FROM benchmarks")) == {
        "command": "LEVEL=1 grep -c 't x*1|t' -E",
        "words": ["grep", "-c", "t x*1|t", "-E"], "environment": ["LEVEL=1"], "folder": str(benchdb.folder),
        "input": "in 1", "prepare": "true", "warmup": 1, "timeout": 5, "events": ["page-faults"]}
    assert benchdb.sql("SELECT purpose, count(*) FROM executions GROUP BY 1") == [("timed", 3), ("warmup", 1)]


def test_a_fingerprint_has_the_executable_its_own_libraries_and_the_files_that_it_names(benchdb):
    def build(value):
        benchdb.write("own.c", f"int own(void) {{ return {value} * 0; }} int marker = {value};")
        subprocess.run("cc -shared -fPIC own.c -o libown.so", shell=True, cwd=benchdb.folder, check=True)

    def files(*options):
        run_id = benchdb.json("run", *options)["run_id"]
        found = json.loads(benchdb.value("SELECT fingerprint FROM benchmarks WHERE run_id = ?", run_id))
        return {(file["role"], file["path"]): file["hash"] for file in found}

    build(1)
    benchdb.write("main.c", "int own(void); int main(void) { return own(); }")
    benchdb.write("data", "1")
    subprocess.run("cc main.c -o app -L. -lown", shell=True, cwd=benchdb.folder, check=True)
    command = ["LD_LIBRARY_PATH=.", "./app", "--from=data", "absent"]
    before = files(*command)
    assert list(before) == [("executable", "./app"), ("library", "./libown.so"), ("named", "data")]
    build(2)
    assert [file for file, digest in files(*command).items() if digest != before[file]] == [("library", "./libown.so")]
    assert [role for role, _ in files("--shell", "cat data | wc -l > own.c")] == ["executable", "named", "executable"]


def test_compare_judges_the_sides_of_an_ab_as_it_did(benchdb):
    first = benchdb.json("ab", "-r", 4, "--metric", "page-faults", "--threshold", 20, "true", "true x")
    again = benchdb.json("compare", 1, 2)
    assert (again["metric"], again["threshold"], again["results"]) == (first["metric"], 0.2, first["results"])
    assert benchdb.sql("SELECT mainline FROM runs") == [(0,), (0,)]


def test_each_benchmark_is_judged_on_its_primary_metric(benchdb):
    for rate in (1000, 100):
        benchdb("import", "-", input="benchmark,value,unit\n" + f"timed,5,ms\nrated,{rate},ops/s\n" * 3)
    assert benchdb.sql("SELECT benchmark, primary_metric FROM benchmarks WHERE run_id = 1 ORDER BY 1") == [
        ("rated", "throughput"), ("timed", "wall-time")]
    assert "throughput" in benchdb("compare", "--fail-on", "worse", 1, 2, status=1).stdout


@pytest.mark.parametrize("rows", [0, 200_000], ids=["at the end", "in the background"])
def test_two_benchmarks_of_a_run_cannot_be_renamed_to_one(benchdb, rows):
    for name in ("old", "older"):
        benchdb("import", "-", input=f"benchmark,value\n{name},1\n")
        benchdb("rename", "benchmark", name, "new")
    table = "run,benchmark,value\na,old,1\na,older,2\n" + "b,other,1\n" * rows
    refused = benchdb("import", "-", input=table, status=2)
    assert "two benchmarks of one run were both renamed to 'new'" in refused.stderr
    assert benchdb.value("SELECT count(*) FROM runs") == 2


def test_statistics_do_not_depend_on_when_a_large_import_wrote_a_value(benchdb):
    lone = "".join(f"lone,case{case},{case + 1},1\n" for case in range(30_000))
    table = f"run,benchmark,value,in_stats\nopen,split,1,1\nopen,left out,5,0\n{lone}open,split,3,1\nopen,last,7,1\n"
    benchdb("import", "-", input=table)
    assert benchdb.sql("SELECT benchmark, n, mean, variance, min, median, max FROM stats "
                       "WHERE benchmark IN ('split', 'left out', 'case41', 'last') ORDER BY 1") == [
        ("case41", 1, 42, None, 42, 42, 42), ("last", 1, 7, None, 7, 7, 7), ("split", 2, 2, 2, 1, 2, 3)]
    assert benchdb.sql("SELECT label FROM caveats JOIN runs USING (run_id) "
                       "WHERE kind = 'add_counter_repetitions'") == [("run-lone",)]
