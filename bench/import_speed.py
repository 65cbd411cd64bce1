#!/usr/bin/env python3
"""How fast `import` is: perf stat -I rows against `sqlite3 .import`, and every format at two sizes."""

import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import harness

EVENTS = ["cycles", "instructions", "branches", "branch-misses", "cache-references", "cache-misses", "page-faults",
          "context-switches", "cpu-migrations"]
REPETITIONS = 10
Lines = Iterator[str]


def times() -> list[float]:
    return [round(random.uniform(100, 110), 3) for _ in range(REPETITIONS)]


def names(values: int) -> list[str]:
    return [f"case{number}" for number in range(values // REPETITIONS)]


def counts(rows: int) -> Iterator[tuple[float, int, str]]:
    for row in range(rows):
        yield (row // len(EVENTS) + 1) * 0.100123, random.randrange(10**9), EVENTS[row % len(EVENTS)]


def perf_csv(rows: int) -> Lines:
    for time, count, event in counts(rows):
        yield f"{time:16.9f},{count},,{event},{100_000_000 + count % 99_999},100.00,{count / 1e8:.3f},M/sec"


def perf_json(rows: int) -> Lines:
    for time, count, event in counts(rows):
        yield (f'{{"interval" : {time:.9f}, "counter-value" : "{count}.000000", "unit" : "", "event" : "{event}", '
               '"event-runtime" : 100000000, "pcnt-running" : 100.00}')


def perf_text(rows: int) -> Lines:
    yield "#           time             counts unit events"
    for time, count, event in counts(rows):
        yield f"{time:16.9f} {count:18,}      {event:<32} # {count / 1e8:8.3f} M/sec"


def go(values: int) -> Lines:
    yield "pkg: example.org/bench"
    yield from (f"Benchmark_{name}-8 \t 1000\t {time} ns/op" for name in names(values) for time in times())


def go_json(values: int) -> Lines:
    yield from (json.dumps({"Action": "output", "Package": "example.org/bench", "Output": line + "\n"})
                for line in go(values))


def go_in_a_log(values: int) -> Lines:
    yield from (f"2024-05-17T09:30:00.1234567Z {line}" for line in go(values))


def libtest(values: int) -> Lines:
    yield from (f"test {name} ... bench: {times()[0]} ns/iter (+/- 1.5)" for name in names(values * REPETITIONS))


def table(values: int) -> Lines:
    yield "benchmark,value,unit"
    yield from (f"{name},{time},ms" for name in names(values) for time in times())


def wide_table(values: int) -> Lines:
    yield "benchmark,threads,time (ms),memory_kb"
    yield from (f"{name},4,{time},48000" for name in names(values // 2) for time in times())


def hyperfine_csv(values: int) -> Lines:
    yield "command,mean,stddev,median,user,system,min,max"
    yield from (f"{name},{times()[0]},1,105,90,10,100,110" for name in names(values * REPETITIONS))


def jmh_csv(values: int) -> Lines:
    yield '"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit"'
    yield from (f'"{name}","avgt",1,5,{times()[0]},1.5,"ns/op"' for name in names(values * REPETITIONS))


def data_js(values: int) -> Lines:
    """Fifty benchmarks in each run."""
    yield "window.BENCHMARK_DATA = " + json.dumps({"entries": {"linux": [
        {"commit": {"id": f"{run + 1:040x}"}, "date": (1_600_000_000 + 3600 * run) * 1000, "tool": "cargo",
         "benches": [{"name": f"case{case}", "value": times()[0], "range": "± 2", "unit": "ns/iter"}
                     for case in range(50)]} for run in range(values // 50)]}}, indent=2)


def google_console(values: int) -> Lines:
    yield "Benchmark   Time   CPU   Iterations"
    for name in names(values):
        yield from (f"{name}   {time} ns   {time} ns   1000" for time in times())
        yield f"{name}_mean   105 ns   105 ns   {REPETITIONS}"


def criterion(values: int) -> Lines:
    for name in names(values):
        yield json.dumps({"reason": "benchmark-complete", "id": name, "unit": "ns", "measured_values": times(),
                          "iteration_count": [1] * REPETITIONS})


def document(build: Callable[[list[str]], object]) -> Callable[[int], Lines]:
    return lambda values: iter([json.dumps(build(names(values)), indent=1)])


FORMATS: dict[str, Callable[[int], Lines]] = {
    "perf CSV": perf_csv,
    "perf JSON": perf_json,
    "perf text": perf_text,
    "Go": go,
    "Go JSON": go_json,
    "Go in a CI log": go_in_a_log,
    "libtest": libtest,
    "table": table,
    "wide table": wide_table,
    "hyperfine CSV": hyperfine_csv,
    "JMH CSV": jmh_csv,
    "data.js": data_js,
    "Criterion": criterion,
    "Google Benchmark console": google_console,
    "Google Benchmark JSON": document(lambda cases: {"context": {}, "benchmarks": [
        {"name": name, "family_index": family, "real_time": time, "time_unit": "ns"}
        for family, name in enumerate(cases) for time in times()]}),
    "hyperfine": document(lambda cases: {"results": [
        {"command": name, "times": times(), "exit_codes": [0] * REPETITIONS} for name in cases]}),
    "pytest-benchmark": document(lambda cases: {"benchmarks": [
        {"fullname": name, "stats": {"data": times()}} for name in cases]}),
    "JMH": document(lambda cases: [
        {"benchmark": name, "primaryMetric": {"scoreUnit": "ns/op", "rawData": [times()]}} for name in cases]),
    "pyperf": document(lambda cases: {"benchmarks": [
        {"metadata": {"name": name}, "runs": [{"values": times()}]} for name in cases]}),
    "github-action-benchmark": document(lambda cases: [
        {"name": f"{name}/{index}", "unit": "ns", "value": time}
        for name in cases for index, time in enumerate(times())]),
    "Bencher": document(lambda cases: {
        f"{name}/{index}": {"latency": {"value": time}} for name in cases for index, time in enumerate(times())}),
}


def write(path: Path, lines: Lines) -> Path:
    with path.open("w") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def against_sqlite(benchdb: Path, folder: Path, rows: int, rounds: int) -> None:
    source, db = write(folder / "intervals.csv", perf_csv(rows)), folder / "race.db"
    ours: harness.Command = [benchdb, "import", "--db", db, source]
    flat = ("CREATE TABLE row (time REAL, value REAL, unit TEXT, event TEXT, run_ns INTEGER, running_pct REAL, "
            "metric REAL, metric_unit TEXT)")
    theirs: harness.Command = [harness.peer("sqlite3"), db, flat, f".import --csv {source} row"]
    race = harness.race({"benchdb": ours, "sqlite3": theirs}, rounds, lambda _: db.unlink(missing_ok=True))
    ratio = race.ratio("sqlite3", "benchdb")
    harness.figure(f"import {rows:,} perf stat -I rows", f"{race.median('benchdb'):.2f} s")
    harness.figure("sqlite3 .import of the same into one flat table", f"{race.median('sqlite3'):.2f} s")
    harness.figure("benchdb is faster by", f"{ratio:.2f}x", "1.5x, aiming for 2", ratio >= 1.5)
    db.unlink()
    peak = harness.peak_bytes(ours)
    harness.figure("peak memory", f"{peak / 1e6:.1f} MB", "under 64 MB", peak < 64e6)


def growth(benchdb: Path, folder: Path, values: int, rounds: int) -> None:
    db = folder / "growth.db"
    for name, lines in FORMATS.items():
        commands: dict[str, harness.Command] = {
            size: [benchdb, "import", "--db", db, write(folder / size, lines(values * factor))]
            for size, factor in (("usual", 1), ("tenfold", 10))}
        race = harness.race(commands, rounds, lambda _: db.unlink(missing_ok=True))
        ratio = race.ratio("tenfold", "usual")
        harness.figure(f"{name}: {values:,} and {values * 10:,} values",
                       f"{race.median('usual') * 1e3:.0f}, {race.median('tenfold') * 1e3:.0f} ms",
                       f"{ratio:.1f}x; at most 12x", ratio <= 12)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=["sqlite3", "growth"], help="just one of the two parts")
    options = parser.parse_args()
    random.seed(1)
    benchdb = options.build / "benchdb"
    with harness.scratch() as folder:
        if options.only != "growth":
            against_sqlite(benchdb, folder, 50_000 if options.quick else 1_000_000, 3 if options.quick else 5)
        if options.only != "sqlite3":
            growth(benchdb, folder, 300 if options.quick else 5_000, 1 if options.quick else 3)


if __name__ == "__main__":
    main()
