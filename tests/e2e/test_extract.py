"""Values from any text with --extract, and results that a harness writes to a file."""

import pytest

from importing import load, meanings, means, refusal, stats

LOAD_TEST = """Running 1s test @ http://127.0.0.1:8000
  Thread Stats   Avg      Stdev     Max   +/- Stdev
    Latency   635.91us    0.89ms  12.92ms   93.69%
    Req/Sec    56.20k     8.07k   62.00k    86.54%
Requests/sec: 748868.53
Transfer/sec:    606.33MB
"""


def test_numbers_are_taken_in_the_unit_that_they_are_printed_in(benchdb):
    load(benchdb, LOAD_TEST, "--extract", r"rate:req/s=^Requests/sec:\s+([\d.]+)$",
         "--extract", r"latency:ms=Latency +([0-9.]+)", "--extract", r"each:req/s=Req/Sec\s+(\S+)",
         "--extract", r"sent:B/s=Transfer/sec: +(.*)", "--extract", r"worst=Latency +\S+ +\S+ +(\S+)")
    assert means(benchdb) == pytest.approx(
        {"rate": 748868.53, "latency": 635.91e-6, "each": 56200, "sent": 606.33 * 2 ** 20, "worst": 0.01292})
    assert meanings(benchdb)["rate"] == ("req/s", "higher") and meanings(benchdb)["worst"] == ("s", "lower")
    assert benchdb.sql("SELECT benchmark, primary_metric FROM benchmarks") == [("output", "rate")]


def test_every_match_is_a_sample(benchdb):
    load(benchdb, "took 1 s\r\ntook \x1b[1m3\x1b[0m s\r\n", "--name", "job", "--extract", r"wall-time:s=^took (\d+) s$")
    assert stats(benchdb) == {"job": (2, 2)}


@pytest.mark.parametrize("extraction, cause", [
    ("x=Missing: (.*)", "nothing matches"), (r"x=Requests/sec: (\d+)", "ends inside the number"),
    ("x=Req/Sec +([0-9.]+)", "inside the group"), (r"x:B=Latency +(\S+)", "not a unit of this metric"),
    ("x=Thread (.*)", "not a number")])
def test_a_doubtful_match_is_refused(benchdb, extraction, cause):
    assert cause in refusal(benchdb, LOAD_TEST, "--extract", extraction)


@pytest.mark.parametrize("extraction, cause", [
    ("x", "METRIC[:UNIT]=REGEX"), ("x=1", "no (group)"), ("x=(1", "--extract 'x=(1'"), ("x=.*?(1)", "not supported")])
def test_a_bad_extraction_is_refused_before_anything_runs(benchdb, extraction, cause):
    ran = benchdb.db.parent / "ran"
    assert cause in benchdb("run", "--extract", extraction, "--", "touch", ran, status=2).stderr
    assert not ran.exists()


def test_ab_judges_the_first_extracted_metric(benchdb):
    benchdb("ab", "-r", "10", "--fail-on", "worse", "--extract", "rate:req/s=([0-9]+)", "echo 200", "echo 100",
            status=1)
    assert benchdb.sql("SELECT n, mean FROM stats WHERE metric = 'rate' ORDER BY run_id") == [(10, 200), (10, 100)]


def test_an_extraction_cannot_mix_with_what_is_measured(benchdb):
    assert "itself" in benchdb("run", "--extract", "wall-time:s=(1)", "--", "echo", "1", status=2).stderr


def test_each_execution_gives_the_results_that_it_wrote(benchdb):
    count, out = benchdb.write("count", ""), benchdb.db.parent / "out.json"
    script = benchdb.write("harness", f"""echo >> {count}
echo '[{{"name": "case", "unit": "s", "value": '$(wc -l < {count})'}}]' > {out}""")
    benchdb("run", "-w", "1", "-r", "5", f"--read-output={out}", "--", "sh", script)
    assert stats(benchdb)["case"] == (5, 4)


def test_an_old_results_file_is_neither_read_nor_removed(benchdb):
    out = benchdb.write("out.json", '[{"name": "case", "unit": "s", "value": 1}]')
    assert "did not write" in benchdb("run", "--results-file", out, "--", "true", status=2).stderr
    assert "case" not in stats(benchdb) and (benchdb.db.parent / "out.json").exists()


def test_a_suite_extracts_and_reads_files_in_its_own_folder(benchdb):
    benchdb.write("sub/results.csv", "benchmark,value\ncase,2\n")
    suite = benchdb.write("sub/benchdb.yaml", """benchmarks:
  load: {command: echo 7 served, extract: ['rate:req/s=([0-9]+) served']}
  micro: {command: cp results.csv out.csv, results-file: out.csv}
""")
    benchdb("run", "-r", "2", "--suite", suite)
    assert stats(benchdb, "rate") == {"load": (2, 7)}
    assert [figures for name, figures in stats(benchdb).items() if name.endswith("case")] == [(2, 2)]


def test_a_results_file_that_is_written_anew_is_read_whole(benchdb):
    benchdb.write("out", "ms 12")
    benchdb("run", "-r", 1, "--results-file", "out", "--extract", "t=([0-9]+)", "--shell", "printf 'ms 125' > out")
    assert benchdb.value("SELECT mean FROM stats WHERE metric = 't'") == 125
