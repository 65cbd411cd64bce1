"""What each column of a table is: a metric, a parameter or neither."""

import pytest

from importing import load, meanings, means, parameters, refusal, stats


@pytest.mark.parametrize("title, small, large", [
    ("size (KB)", "1", "1000"), ("buffer_kb", "1", "1000"), ("buffer", "1 kB", "1 MB"), ("timeout_ms", "1", "1000")])
def test_a_unit_does_not_make_a_parameter_a_metric(benchdb, title, small, large):
    rows = f",time (ms)\nsort,{small},2\nsort,{large},2000\n"
    assert f"'{title} (parameter)'" in refusal(benchdb, f"benchmark,{title}" + rows)
    load(benchdb, f"benchmark,{title} (parameter)" + rows)
    assert stats(benchdb) == {f"sort {title}={small}": (1, 0.002), f"sort {title}={large}": (1, 2)}


def test_sizes_that_were_measured_are_repetitions(benchdb):
    load(benchdb, "benchmark,output (kB) (metric),peak_rss_kb,time (s)\nzip,1,10,2\nzip,3,20,4\n")
    assert means(benchdb) == {"output": 2000, "peak_rss": 15000, "wall-time": 3}


def test_the_unit_column_is_not_that_of_a_count(benchdb):
    assert "'speedup'" in refusal(benchdb, "benchmark,time,speedup,unit\na,12,2,ms\n")
    load(benchdb, "benchmark,time_ms,allocs,p99,hits (count),unit\na,12,50,20,7,ms\n")
    assert means(benchdb) == {"wall-time": 0.012, "allocs": 50, "p99": 0.02, "hits": 7}


def test_a_metric_with_a_direction_is_the_one_judged(benchdb):
    load(benchdb, "benchmark,iterations,ops/s\nsort,1000,200\n")
    assert benchdb.sql("SELECT primary_metric FROM benchmarks") == [("throughput",)]


def test_a_multiple_in_a_cell_is_converted(benchdb):
    load(benchdb, "benchmark,rate\na,1.2k ops/s\na,900 ops/s\n")
    assert means(benchdb) == {"rate": 1050} and meanings(benchdb) == {"rate": ("ops/s", "higher")}


def test_a_parameter_beside_a_value_column_keeps_rows_apart(benchdb):
    load(benchdb, "benchmark,threads,impl (parameter),value,unit\nsort,1,quick,800,ms\nsort,8,quick,100,ms\n")
    assert stats(benchdb) == {"sort threads=1 impl=quick": (1, 0.8), "sort threads=8 impl=quick": (1, 0.1)}
    assert parameters(benchdb)["impl"] == "quick"


def test_names_that_already_keep_rows_apart_stay(benchdb):
    load(benchdb, "benchmark,threads,value\nsort/1,1,8\nsort/1,1,6\nsort/8,8,1\n")
    assert stats(benchdb) == {"sort/1": (2, 7), "sort/8": (1, 1)}


@pytest.mark.parametrize("header", ["Benchmark,Threads,Time (ms),Memory [MB]", "benchmark,threads,time（ms）,memory［MB］"])
def test_a_header_reads_the_same_however_it_is_typed(benchdb, header):
    load(benchdb, header + "\na,2,500,3\n")
    assert means(benchdb) == {"wall-time": 0.5, "memory": 3e6} and list(stats(benchdb)) == ["a threads=2"]


@pytest.mark.parametrize("title, ruler", [("time", "|---|---|"), ("value", "| :-- | --: |"), ("time", "|--+--|")])
def test_a_markdown_table(benchdb, title, ruler):
    load(benchdb, f"| benchmark | {title} |\n{ruler}\n| a | 500 ms |\n| b | 2 s |\n")
    assert stats(benchdb) == {"a": (1, 0.5), "b": (1, 2)}


@pytest.mark.parametrize("title", ["time (s)", "value"])
def test_a_spread_after_the_value_is_left_out(benchdb, title):
    load(benchdb, f"benchmark,{title}\na,500 ± 0.3 ms\nb,2.5±0.1\nc,250 µs\n")
    assert stats(benchdb) == {"a": (1, 0.5), "b": (1, 2.5), "c": (1, 0.00025)}


def test_a_cell_without_the_unit_that_the_others_have_is_refused(benchdb):
    assert "only some cells" in refusal(benchdb, "benchmark,time\na,12 ms\nb,300\n")


@pytest.mark.parametrize("unit, stored", [
    ("bits", (2, "bits", "none")), ("Mitems/s", (2e6, "items/s", "higher")), ("ns/bit", (2e-9, "s", "lower")),
    ("MiB/s", (2 << 20, "B/s", "higher"))])
def test_a_unit_that_looks_like_another(benchdb, unit, stored):
    benchdb("import", "-", input=f"benchmark,metric,value,unit\na,m,2,{unit}\n")
    assert benchdb.sql("SELECT mean, unit, direction FROM stats") == [stored]


def test_a_column_that_is_taken_for_a_parameter_beside_value_is_pointed_out(benchdb):
    assert "'n' differs" in benchdb("import", "-", input="benchmark,n,value\na,1,5\na,2,6\n").stderr
