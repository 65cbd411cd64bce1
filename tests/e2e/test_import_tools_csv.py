"""The CSV of hyperfine, JMH and Google Benchmark, also after a spreadsheet has had it."""

import pytest

from importing import load, meanings, means, parameters, refusal, save, stats

HYPERFINE = "command,mean,stddev,median,user,system,min,max"
GOOGLE = "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred," \
         "error_message"


def columns(*metrics):
    return ",".join(f"{metric}_{figure}" for metric in metrics for figure in "unit mean stddev median min max".split())


def test_hyperfine_2s_csv_has_a_unit_for_each_metric(benchdb):
    load(benchdb, f"command,{columns('instructions', 'time_wall_clock', 'memory_peak_resident', 'cpu_cycles')},"
         "parameter_n\napp,B,1.5,,1.5,1.5,1.5,ms,500,1,500,499,501,B,4096,0,4096,4096,4096,count,,,,,,7\n")
    assert means(benchdb) == {"instructions:u": 1.5e9, "wall-time": 0.5, "max-rss": 4096}
    assert meanings(benchdb)["instructions:u"] == ("", "lower")
    assert benchdb.sql("SELECT benchmark, primary_metric FROM benchmarks") == [("app n=7", "instructions:u")]


def test_hyperfine_2s_primary_metric_is_the_one_judged(benchdb):
    load(benchdb, {"schema_version": 2, "primary_metric": "instructions", "results": [{"command": "a", "measurements": [
        {"time_wall_clock": {"value": 1, "unit": "second"}, "instructions": {"value": 8}}]}]})
    assert benchdb.value("SELECT primary_metric FROM benchmarks") == "instructions:u"


@pytest.mark.parametrize("content", [
    {"results": [{"command": "echo a1", "times": [1], "parameters": {"n": n}} for n in "12"]},
    f"{HYPERFINE},parameter_n\necho a1,1,0,1,0,0,1,1,1\necho a1,1,0,1,0,0,1,1,2\n"])
def test_a_parameter_that_only_prepares_is_in_every_name(benchdb, content):
    load(benchdb, content)
    assert set(stats(benchdb)) == {"echo a1 n=1", "echo a1 n=2"}


@pytest.mark.parametrize("output", [
    "Benchmark 1: app (10 runs)\n                  mean     ±       σ          min     …     max\n",
    "| Command  |  Mean [ms] |  Min [ms] |\n|--+--+--|\n", "| Command | Mean Wall Time [ms] | Change |\n",
    "|===\n| Command \n| Mean [ms] \n"])
def test_hyperfines_outputs_for_people_name_its_option(benchdb, output):
    assert "--export-json" in refusal(benchdb, output)


@pytest.mark.parametrize("table", [
    "Score,Unit,Param: n,Benchmark,Samples,Threads,Mode\n200,ops/s,4,a.b,5,1,thrpt\n",
    "BENCHMARK;MODE;THREADS;SAMPLES;SCORE;SCORE ERROR (99.9%);UNIT;PARAM: N\na.b;thrpt;1;5;200;3;ops/s;4\n"])
def test_the_order_and_case_of_titles_make_no_difference(benchdb, table):
    load(benchdb, table)
    assert means(benchdb) == {"throughput": 200} and parameters(benchdb) == {"n": "4"}


@pytest.mark.parametrize("table", [
    f"{HYPERFINE}\na,1,0,1,0,0,1,1\nsum,2,0,2,0,0,2,2\nTotal,3,,,,,,\n",
    f"{GOOGLE.upper()}\na,9,1,1,s,,,,,\nsum,5,2,2,s,,,,,\nTotal,14,3,3,,,,,,\n"])
def test_a_row_of_totals_is_no_benchmark(benchdb, table):
    assert "total of the others" in benchdb("import", save(benchdb, table)).stderr
    assert {name: mean for name, (_, mean) in stats(benchdb).items()} == {"a": 1, "sum": 2}
