"""The tools' other outputs, what may be wrapped around them, and tables as people lay them out."""

import gzip
import json

import pytest

from importing import caveats, failures, load, meanings, means, parameters, refusal, stats

GO = "goos: linux\npkg: shop\nBenchmarkCart-8 \t 100\t 2000000000 ns/op\n"
GOOGLE_HEADER = "-----\nBenchmark    Time      CPU   Iterations\n-----\n"
OUTPUTS = [GO, GOOGLE_HEADER + "BM_a   2 s   1 s   1\n", "a     time:   [1 s 2 s 3 s]\n",
           json.dumps([{"name": "a", "unit": "s", "value": 2}], indent=1), "benchmark,value\na,2\n"]


def only_mean(benchdb):
    (name, (_, mean)), = stats(benchdb).items()
    assert name in ("a", "BM_a", "shop.BenchmarkCart-8")
    return mean


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("prefix", ["2024-05-17T09:30:00.1234567Z ", "[09:30:00] ", "50: ", "09:30:00  ",
                                    "\x1b_bk;t=1715938200000\a", "[09:30:00]W:\t [Step 1/1] ", "[09:30:00][Step 1/1] ",
                                    "2024-05-17 09:30:00,123 ", "[2024/05/17 09:30:00.123] ", "May  7 09:30:00 ",
                                    "#8 12.34 ", "[info] ", "09:30:00  #8 0.512 [INFO] ", "09:30:00  50: ",
                                    "bench\tRun it\t2024-05-17T09:30:00.1Z 7: "])
def test_a_logs_prefixes_make_no_difference(benchdb, output, prefix):
    load(benchdb, "Start 50: bench\n" + "".join(f"{prefix}{line}\n" for line in ["building", *output.splitlines()]))
    assert only_mean(benchdb) == 2


@pytest.mark.parametrize("output", OUTPUTS)
def test_gzip_makes_no_difference(benchdb, output):
    load(benchdb, gzip.compress(output[:9].encode()) + gzip.compress(output[9:].encode()))
    assert only_mean(benchdb) == 2


def test_bad_gzip_is_refused(benchdb):
    packed = gzip.compress(GO.encode())
    assert "cut off" in refusal(benchdb, packed[:-3])
    assert "damaged" in refusal(benchdb, packed[:-8] + bytes(8))
    assert "limit of 1 MiB" in refusal(benchdb, gzip.compress(b"x" * 2**21))
    assert "limit of 1 GiB" in refusal(benchdb, gzip.compress(b"\n" * 2**24) * 65)


def test_go_events_are_joined(benchdb):
    events = [{"Action": "output", "Package": "shop", "Output": GO[at:at + 7]} for at in range(0, len(GO), 7)]
    text = "".join(json.dumps(event) + "\n" for event in events)
    assert "cut off" in refusal(benchdb, text[:-5])
    load(benchdb, text)
    assert only_mean(benchdb) == 2


def test_go_without_iterations_has_no_value(benchdb):
    load(benchdb, GO + "BenchmarkIdle-8 \t 0\t 0 ns/op\n")
    assert only_mean(benchdb) == 2 and failures(benchdb) == ["shop.BenchmarkIdle-8"]


def test_hyperfines_csv(benchdb):
    header = "command,mean,stddev,median,user,system,min,max,parameter_n\n"
    assert "cut off" in refusal(benchdb, header + "a,2,0.5")
    load(benchdb, header + '"echo 1,2",2,0.5,2,1,0.25,1,3,1\nb,4,0,4,1,1,4,4,7\n')
    assert benchdb.sql("SELECT benchmark, mean, stddev, max FROM stats WHERE metric = 'wall-time' ORDER BY 2") == [
        ("echo 1,2", 2, 0.5, 3), ("b n=7", 4, None, 4)]


def test_hyperfine_1_gives_no_command_the_memory_of_an_earlier_one(benchdb):
    load(benchdb, {"results": [{"command": name, "times": [1, 1], "memory_usage_byte": [size, size]}
                               for name, size in [("big", 900), ("true", 900), ("bigger", 950)]]})
    assert stats(benchdb, "max-rss-bound") == {"big": (2, 900), "bigger": (2, 950)}
    assert stats(benchdb, "max-rss") == {}
    assert caveats(benchdb) == {"not_counted"}


def test_hyperfine_2_counts_user_mode(benchdb):
    load(benchdb, {"schema_version": 2, "results": [{"command": "a", "measurements": [
        {"cpu_cycles": {"value": 4}, "instructions": {"value": 8}}]}]})
    assert means(benchdb) == {"cycles:u": 4, "instructions:u": 8}


def test_google_benchmarks_csv(benchdb):
    load(benchdb, "Run on (4 X 3000 MHz CPU s)\nname,iterations,real_time,cpu_time,time_unit,bytes_per_second,"
         'items_per_second,label,error_occurred,error_message,"hits"\n"BM_a/8",9,2000,1000,ms,,5,"7",,,3\n'
         '"BM_bad",,,,,,,,true,"no disk"\n"BM_b_mean",5,4,4,s,,,,,,\n"BM_b_median",5,3,3,s,,,,,,\n'
         '"BM_b_stddev",5,1,1,s,,,,,,\n"BM_b_cv",5,0.25,0.25,,,,,,,\n"BM_b_BigO",,1.5,1.5,N,,,,,,\n')
    assert stats(benchdb) == {"BM_a/8": (1, 2), "BM_b": (5, 4)} and failures(benchdb) == ["BM_bad"]
    assert set(means(benchdb)) == {"wall-time", "cpu-time", "items_per_second", "hits"}


def test_google_benchmarks_late_counters_and_a_closing_fence(benchdb):
    load(benchdb, GOOGLE_HEADER + "BM_a   2 s   1 s   1\nBM_b   2 s   1 s   1 hits=7\n```")
    assert stats(benchdb, "hits") == {"BM_b": (1, 7)}


def google_json(executable, *rows):
    return json.dumps({"context": {"executable": executable}, "benchmarks": [
        {"name": "BM_a", "family_index": family, "real_time": seconds, "time_unit": "s"} for family, seconds in rows]})


def test_google_benchmarks_families_and_programs_are_kept_apart(benchdb):
    load(benchdb, "\n".join([google_json("./one", (0, 1), (1, 5), (0, 3)), google_json("./two", (0, 9)),
                             google_json("./one", (3, 2))]))
    assert stats(benchdb) == {"BM_a (one) #1 of 2": (3, 2), "BM_a (one) #2 of 2": (1, 5), "BM_a (two)": (1, 9)}


def test_google_benchmarks_console_keeps_them_apart_too(benchdb):
    start = "Running ./{}\nRun on (2 X 1 MHz CPU s)\n" + GOOGLE_HEADER
    load(benchdb, start.format("one") + "BM_a   1 s   1 s   10\nBM_a   3 s   1 s   10\n"
         "BM_a_mean   2 s   1 s   2\nBM_a_median   2 s   1 s   2\nBM_a   5 s   1 s   4\n"
         + start.format("two") + "BM_a   9 s   1 s   1\n")
    assert stats(benchdb) == {"BM_a (one) #1 of 2": (2, 2), "BM_a (one) #2 of 2": (1, 5), "BM_a (two)": (1, 9)}


@pytest.mark.parametrize("table", [
    "Benchmark           (kind)   Mode  Cnt   Score   Error  Units\n"
    "Map.get          two words   avgt    5   2,500 ± 0,100   s/op\n"
    "Map.get:gc.count two words   avgt    5     ≈ 0         counts\n"
    "Map.put                N/A  thrpt        7,000         ops/ms\n",
    '"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: kind"\r\n'
    '"Map.get","avgt",1,5,"2,500000","0,1","s/op",two words\r\n'
    '"Map.get:gc.count","avgt",1,5,0,NaN,"counts",two words\r\n'
    '"Map.put","thrpt",1,1,7.000000,NaN,"ops/ms",\r\n'])
def test_jmhs_tables(benchdb, table):
    load(benchdb, table)
    assert stats(benchdb) == {"Map.get kind=two words": (5, 2.5)}
    assert means(benchdb) == {"wall-time": 2.5, "gc.count": 0, "throughput": 7000}
    assert stats(benchdb, "throughput").keys() == {"Map.put"}


def test_jmhs_percentiles_are_those_of_all_calls(benchdb):
    load(benchdb, [{"benchmark": "a", "primaryMetric": {"score": 3, "scoreUnit": "s/op"}, "secondaryMetrics": {
        name: {"score": score, "scoreUnit": "s/op", "rawData": [[2, 4]]}
        for name, score in [("a·p0.00", 2), ("p1.00", 4)]}}])
    assert means(benchdb) == {"wall-time": 3, "a·p0.00": 2, "p1.00": 4}


@pytest.mark.parametrize("output, option", [
    ("Benchmark 1: ls\n  Time (mean ± σ):   1.0 ms ±   0.1 ms\n", "--export-json"),
    ("name,min,max,mean,stddev\ntest_a,1,2,1.5,0.1\n", "--benchmark-json"),
    ("# JMH version: 1.37\nIteration 1: 5 ops/s\n", "-rf json"), (b"PERFILE2\0\0", "perf stat -x"),
    ("hello\n", "--extract")])
def test_an_unsupported_output_gets_the_option_for_a_supported_one(benchdb, output, option):
    assert option in refusal(benchdb, output)


@pytest.mark.parametrize("unit, metric, value, meaning", [
    ("QPS", "throughput", 2, ("queries/s", "higher")), ("rows per ms", "throughput", 2000, ("rows/s", "higher")),
    ("median ms", "wall-time", 0.002, ("s", "lower"))])
def test_units_as_people_spell_them(benchdb, unit, metric, value, meaning):
    load(benchdb, f"benchmark,value,unit\na,2,{unit}\n")
    assert means(benchdb) == {metric: value} and meanings(benchdb) == {metric: meaning}


@pytest.mark.parametrize("table", [
    "benchmark,time_ms,memory_kb,ops_per_sec\nsort,1500,2,7\n",
    "Name;Time (s);memory [kB];ops/s;notes\nsort;1,5;2;7;fine\n",
    "benchmark,time,memory,throughput\nsort,1.5 s,2kB,7 ops/s\n",
    "benchmark,metric,value\nsort,wall-time,1500ms\nsort,memory,2 kB\nsort,throughput,7 ops/s\n"])
def test_a_column_for_each_metric_or_a_unit_in_the_cell(benchdb, table):
    load(benchdb, table)
    assert means(benchdb) == {"wall-time": 1.5, "memory": 2000, "throughput": 7}


def test_a_wide_table_keeps_parameters_apart(benchdb):
    assert "'codec (parameter)'" in refusal(benchdb, "benchmark,codec,ms\na,x,1\na,y,2\n")
    assert "has no unit" in refusal(benchdb, "benchmark,time\na,1\n")
    load(benchdb, "benchmark,threads,codec (parameter),seconds,time\na,1,x,1,2024-05-17\na,1,x,3,2024-05-17\n"
         "a,2,x,5,2024-05-17\n")
    assert stats(benchdb) == {"a threads=1 codec=x": (2, 2), "a threads=2 codec=x": (1, 5)}
    assert parameters(benchdb).keys() == {"threads", "codec"}


def test_a_wide_tables_total_is_left_out(benchdb):
    load(benchdb, "benchmark,seconds,threads\na,1,1\nb,2,2\nTotal,3,3\n")
    assert stats(benchdb) == {"a threads=1": (1, 1), "b threads=2": (1, 2)}


def test_colours_do_not_hide_results_behind_a_prefix(benchdb):
    load(benchdb, "50: \x1b[32ma\x1b[0m     time:   [\x1b[2m1 s\x1b[0m 2 s 3 s]\n")
    assert only_mean(benchdb) == 2


def test_a_gap_is_left_out_with_a_message(benchdb):
    assert "'scan' has no value" in benchdb("import", benchdb.write("t", "benchmark,value\nscan,\nsort,2\n")).stderr
    assert stats(benchdb) == {"sort": (1, 2)}


def test_gos_suffix_is_a_difference_and_no_other_benchmark(benchdb):
    for procs in 4, 8:
        load(benchdb, "".join(f"Benchmark{name}-{procs} \t 1\t {procs} ns/op\n" for name in "AB"))
    assert "gomaxprocs" in benchdb("compare", 1, 2).stdout
    assert {row["benchmark"] for row in benchdb.json("compare", 1, 2)["results"]} == {"BenchmarkA-8", "BenchmarkB-8"}
