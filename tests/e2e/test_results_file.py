"""An execution's results are what it wrote to its results file itself."""

import pytest

from importing import load, stats


def test_only_what_an_execution_appended_is_read(benchdb):
    out = benchdb.write("out.txt", "BenchmarkA 1 9000000000 ns/op\n")
    sides = [f"echo BenchmarkA 1 {seconds}000000000 ns/op >> {out}" for seconds in (1, 2)]
    benchdb("ab", "-r", "6", "-w", "1", "--shell", "--results-file", out, *sides)
    assert benchdb.sql("SELECT n, mean FROM stats WHERE benchmark = 'BenchmarkA' ORDER BY mean") == [(6, 1), (6, 2)]


def test_a_longer_file_that_was_written_anew_is_read_whole(benchdb):
    out = benchdb.write("out.txt", "BenchmarkA 1 9 ns/op\n")
    source = benchdb.write("source", "BenchmarkA 1 2000000000 ns/op\n")
    benchdb("run", "-r", "3", "-w", "0", "--results-file", out, "--", "cp", source, out)
    assert stats(benchdb)["BenchmarkA"] == (3, 2)


def test_extract_reads_the_results_file(benchdb):
    out = benchdb.db.parent / "out.txt"
    benchdb("run", "-r", "3", "--shell", "--name", "load", "--results-file", out,
            "--extract", "rate:req/s=got ([0-9]+)", "--", f"echo got 1; echo got 7 >> {out}")
    assert stats(benchdb, "rate") == {"load": (3, 7)}


def test_a_file_after_read_output_gets_a_hint(benchdb):
    assert "--results-file FILE" in benchdb("run", "--read-output", "out.json", "--", "true", status=3).stderr


@pytest.mark.parametrize("line, expression", [
    ("2024-05-17T09:30:00.1Z rate: 12", "^rate: ([0-9]+)"), ("09:30:00  rate: 12", "^rate: ([0-9]+)"),
    ("3: rate: 12", "^rate: ([0-9]+)"), ("3: 12", "^3: ([0-9]+)")])
def test_extract_sees_lines_with_or_without_a_logs_prefix(benchdb, line, expression):
    load(benchdb, line + "\n", "--extract", f"rate:req/s={expression}")
    assert stats(benchdb, "rate") == {"output": (1, 12)}
