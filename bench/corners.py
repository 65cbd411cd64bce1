#!/usr/bin/env python3
"""Times the unusual shapes of data, each at ten times its size or beside its peer."""

import gzip
import json
import random
from collections.abc import Callable
from pathlib import Path

from harness import Command, figure, output, parser, peak_bytes, peer, race, scratch
from import_speed import FORMATS, Lines, write
from scale import VIEWS, milliseconds

HISTORY_RUNS, SIDES = 100, 26
BRIEF_SECONDS = 0.5  # too short to time just once


def value(level: float = 100) -> str:
    return f"{level * random.uniform(1, 1.02):.3f}"


def many_metrics(count: int) -> Lines:
    yield "run,benchmark,metric,value,unit"
    yield from (f"{run},one,metric{metric},{value()},ms" for run in "ab" for metric in range(count) for _ in range(3))


def many_benchmarks(count: int) -> Lines:
    yield "run,benchmark,value"
    yield from (f"a,case{case},{value()}" for case in range(count) for _ in range(3))


def many_runs(count: int) -> Lines:
    yield "run,benchmark,value"
    yield from (f"{run},one,{value()}" for run in range(count) for _ in range(3))


def runs_of_two_commits(count: int) -> Lines:
    yield "run,commit,benchmark,value"
    yield from (f"{commit}{case},{commit * 40},case{case},{value()}"
                for commit in "ab" for case in range(count // 2) for _ in range(3))


def history_row(run: int, case: int) -> str:
    level = 100 * 1.2 ** (3 * run // HISTORY_RUNS)
    return f"{run},{1_600_000_000 + 3600 * run},{run + 1:07x},case{case},{value(level)}"


def history(benchmarks: int) -> Lines:
    """One value for each benchmark and run, all of which step up together twice."""
    yield "run,time,commit,benchmark,value"
    yield from (history_row(run, case) for run in range(HISTORY_RUNS) for case in range(benchmarks))


def history_by_benchmark(benchmarks: int) -> Lines:
    yield "run,time,commit,benchmark,value"
    yield from (history_row(run, case) for case in range(benchmarks) for run in range(HISTORY_RUNS))


def restless_history(runs: int) -> Lines:
    """On each of five machines, 40 benchmarks step at commits of their own."""
    yield "run,time,commit,machine,benchmark,value"
    for machine in range(5):
        levels = [100.0] * 40
        for run in range(runs):
            levels = [level * random.choice([1.2, 1 / 1.2]) if random.random() < 0.02 else level for level in levels]
            place = f"{machine}-{run},{1_600_000_000 + 3600 * run},{run + 1:07x},m{machine}"
            yield from (f"{place},case{case},{value(level)}" for case, level in enumerate(levels))


def latencies(count: int) -> Lines:
    yield from (f"GET /page/{number} took {value()}ms" for number in range(count))


def suite(benchmarks: int) -> Lines:
    yield "benchmarks:"
    yield from (f"  case{case}: true {case}" for case in range(benchmarks))


def ids(first: int, last: int) -> str:
    return ",".join(map(str, range(first, last + 1)))


class Corners:
    def __init__(self, build: Path, folder: Path, shrink: int) -> None:
        self.build, self.folder, self.shrink = build, folder, shrink
        self.scratch_db = folder / "scratch.db"

    def command(self, db: Path, name: str, *arguments: str | Path) -> Command:
        return [self.build / "benchdb", name, "--db", db, *arguments]

    def source(self, shape: Callable[[int], Lines], size: int) -> Path:
        path = self.folder / f"{shape.__name__}-{size}"
        return path if path.exists() else write(path, shape(size))

    def imported(self, shape: Callable[[int], Lines], size: int) -> Path:
        db = self.folder / f"{shape.__name__}-{size}.db"
        if not db.exists():
            output(self.command(db, "import", self.source(shape, size)))
        return db

    def compressed(self, size: int) -> Path:
        path = self.folder / f"history-{size}.gz"
        path.write_bytes(gzip.compress(self.source(history, size).read_bytes(), 1))
        return path

    def asv_folder(self, runs: int) -> Path:
        machine = self.folder / f"asv-{runs}" / "lab"
        machine.mkdir(parents=True)
        (machine / "machine.json").write_text(json.dumps({"machine": "lab", "version": 1}))
        for run in range(runs):
            (machine / f"{run:08x}-py.json").write_text(json.dumps({
                "commit_hash": f"{run + 1:040x}", "env_name": "py", "date": (1_600_000_000 + 3600 * run) * 1000,
                "params": {"machine": "lab"}, "version": 2, "result_columns": ["result", "params", "version"],
                "results": {f"suite.time_case{case}": [[float(value())], [], "v1"] for case in range(50)}}))
        return machine.parent

    def empty_scratch(self, _: str = "") -> None:
        self.scratch_db.unlink(missing_ok=True)

    def growth(self, name: str, size: int, command: Callable[[int], Command], limit: float = 15) -> None:
        size //= self.shrink
        commands = {"usual": command(size), "tenfold": command(10 * size)}
        timed = race(commands, 1, self.empty_scratch)
        if timed.median("tenfold") < BRIEF_SECONDS:
            timed = race(commands, 5, self.empty_scratch)
        ratio = timed.ratio("tenfold", "usual")
        figure(f"{name}: {size:,} and {10 * size:,}",
               f"{milliseconds(timed.median('usual'))}, {milliseconds(timed.median('tenfold'))}",
               f"{ratio:.1f}x; at most {limit}x", ratio <= limit)

    def linear_time(self) -> None:
        self.growth("import, metrics of a benchmark", 10_000,
                    lambda n: self.command(self.scratch_db, "import", self.source(many_metrics, n)))
        self.growth("show, metrics of a benchmark", 10_000,
                    lambda n: self.command(self.imported(many_metrics, n), "show", "1"))
        self.growth("compare, metrics of a benchmark", 10_000,
                    lambda n: self.command(self.imported(many_metrics, n), "compare", "1", "2"))
        self.growth("compare, runs", 500, lambda n: self.command(
            self.imported(many_runs, n), "compare", ids(1, n // 2), ids(n // 2 + 1, n)))
        self.growth("compare two benchmarks, benchmarks in their run", 10_000, lambda n: self.command(
            self.imported(many_benchmarks, n), "compare", "1:case1", "1:case2"), limit=1.5)
        self.growth("compare git:A git:B, runs", 500, lambda n: self.command(
            self.imported(runs_of_two_commits, n), "compare", "git:" + "a" * 40, "git:" + "b" * 40))
        self.growth("changes with events, benchmarks", 200,
                    lambda n: self.command(self.imported(history, n), "changes"))
        self.growth("changes with many events, commits", 400,
                    lambda n: self.command(self.imported(restless_history, n), "changes"))
        self.growth("report with events, benchmarks", 200, lambda n: self.command(
            self.imported(history, n), "report", "-o", self.folder / "report.html"))
        self.growth("import an asv folder, runs", 200,
                    lambda n: self.command(self.scratch_db, "import", self.asv_folder(n)))
        self.growth("import gzip, benchmarks", 200,
                    lambda n: self.command(self.scratch_db, "import", self.compressed(n)))
        self.growth("import --extract, matches", 10_000, lambda n: self.command(
            self.scratch_db, "import", "--extract", "latency:s=took ([0-9.]+)", self.source(latencies, n)))
        self.growth(f"rank {SIDES} sides, rounds", 10, lambda n: self.command(
            self.scratch_db, "ab", "-r", str(max(n, 6)), *(f"true {side}" for side in range(SIDES))))
        self.growth("run a suite, benchmarks", 50, lambda n: self.command(
            self.scratch_db, "run", "-r", "1", "--suite", self.source(suite, n)))

    def exports(self) -> None:
        db = self.folder / "filled.db"
        output([self.build / "bench" / "fill", db, str(max(5000 // self.shrink, 1000))])
        output(self.command(db, "changes"))
        output(self.command(db, "compare", "1", "2"))
        for view in VIEWS:
            commands: dict[str, Command] = {"benchdb": self.command(db, "export", view),
                                            "sqlite3": [peer("sqlite3"), "-csv", db, f"SELECT * FROM {view}"]}
            timed = race(commands, 3)
            if timed.median("sqlite3") < BRIEF_SECONDS / 10:
                timed = race(commands, 21)
            speed = timed.ratio("sqlite3", "benchdb")
            figure(f"export {view}: speed over sqlite3 -csv", f"{speed:.2f}x, {milliseconds(timed.median('benchdb'))}",
                   "over 1x", speed > 1)

    def memory_of(self, name: str, lines: Lines) -> None:
        source = write(self.folder / "large", lines)
        self.empty_scratch()
        size, peak = source.stat().st_size, peak_bytes(self.command(self.scratch_db, "import", source))
        figure(f"import {size / 1e6:.0f} MB, {name}: peak memory", f"{peak / 1e6:.0f} MB",
               f"{peak / size:.1f}x; at most 3x", peak <= 3 * size)

    def memory(self) -> None:
        self.memory_of("a table of repetitions", FORMATS["table"](4_200_000 // self.shrink))
        self.memory_of("a table of one-value rows", history(22_000 // self.shrink))
        self.memory_of("the same, sorted by benchmark", history_by_benchmark(22_000 // self.shrink))
        self.memory_of("data.js", FORMATS["data.js"](700_000 // self.shrink))
        self.memory_of("Google Benchmark's JSON", google_json(630_000 // self.shrink))
        self.memory_of("pytest-benchmark's JSON", pytest_json(2500 // self.shrink))
        self.memory_of("Bencher's JSON", bencher_json(400_000 // self.shrink))

    def one_value_rows(self) -> None:
        benchmarks = 10_000 // self.shrink
        source = self.source(history, benchmarks)
        timed = race({"benchdb": self.command(self.scratch_db, "import", source),
                      "sqlite3": [peer("sqlite3"), self.scratch_db, f".import --csv {source} row"]},
                     5, self.empty_scratch)
        cost = timed.ratio("benchdb", "sqlite3")
        figure(f"import {benchmarks * HISTORY_RUNS:,} one-value rows: over sqlite3 .import",
               f"{cost:.1f}x, {milliseconds(timed.median('benchdb'))}", "at most 2x", cost <= 2)


def in_document(rows: Lines) -> Lines:
    yield '{"benchmarks": ['
    yield from (("," if index else "") + row for index, row in enumerate(rows))
    yield "]}"


def google_json(rows: int) -> Lines:
    return in_document(json.dumps({
        "name": f"BM_case/{row // 10}", "family_index": 0, "per_family_instance_index": row // 10,
        "run_name": f"BM_case/{row // 10}", "run_type": "iteration", "repetitions": 10, "repetition_index": row % 10,
        "threads": 1, "iterations": 1000, "real_time": random.uniform(100, 102), "cpu_time": random.uniform(100, 102),
        "time_unit": "ns"}) for row in range(rows))


def pytest_json(benchmarks: int) -> Lines:
    return in_document(json.dumps({"fullname": f"case{case}", "stats": {"data": [random.random() for _ in range(970)]}})
                       for case in range(benchmarks))


def bencher_json(benchmarks: int) -> Lines:
    yield json.dumps({f"suite::module::case{case}": {"latency": {
        key: random.uniform(100, 102) for key in ("value", "lower_value", "upper_value")}}
        for case in range(benchmarks)}, indent=2)


def main() -> None:
    parts = [Corners.linear_time, Corners.exports, Corners.memory, Corners.one_value_rows]
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=[part.__name__ for part in parts], help="just one of the parts")
    options = arguments.parse_args()
    random.seed(1)
    with scratch() as folder:
        corners = Corners(options.build, folder, 10 if options.quick else 1)
        for part in parts:
            if options.only in (None, part.__name__):
                part(corners)


if __name__ == "__main__":
    main()
