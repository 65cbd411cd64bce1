#!/usr/bin/env python3
"""What a profile of SQLite costs, with `perf record --call-graph dwarf` and `perf report` beside it.

  ready   how soon after a 5 s program of several threads ends its profile is printed
  memory  benchdb's peak for that program and for a long one
  size    how much a stored profile adds to the file
"""

import os
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

from harness import Command, figure, output, parser, peak_bytes, peer, scratch, seconds
from planting import SAMPLE_RATE, SOURCES

CASES = ("ready", "memory", "size")


def threaded(program: Path, duration: float) -> list[str | Path]:
    return [program, str(max(2, len(os.sched_getaffinity(0)))), str(duration), program.with_name("ended")]


def profiling(benchdb: Path, program: Path, duration: float) -> Command:
    """The timed execution is a short one, and the profiled one lasts for the duration."""
    program.with_name("ended").unlink(missing_ok=True)
    return [benchdb, "run", "--db", program.with_name("b.db"), "--profile", "-r1", "--", *threaded(program, duration)]


def since_end(program: Path) -> float:
    return time.time() - float(program.with_name("ended").read_text())


def ready(benchdb: Path, program: Path, duration: float, trials: int) -> None:
    ours: list[float] = []
    peers: dict[str, list[float]] = {"4000": [], SAMPLE_RATE: []}
    data = program.with_name("perf.data")
    for _ in range(trials):
        seconds(profiling(benchdb, program, duration))
        ours.append(since_end(program))
        for rate, delays in peers.items():
            seconds([peer("perf"), "record", "-N", "--call-graph", "dwarf", "-F", rate, "-o", data, "--",
                     *threaded(program, duration)])
            seconds(["perf", "report", "--stdio", "-i", data])
            delays.append(since_end(program))
            data.unlink()
    delay = statistics.median(ours)
    figure("profile ready after the program's end", f"{delay:.2f} s", "within 1 s", delay <= 1)
    for rate, delays in peers.items():
        figure(f"perf record and perf report at {rate} Hz", f"{statistics.median(delays):.2f} s",
               "at least twice as long", statistics.median(delays) >= 2 * delay)


def memory(benchdb: Path, program: Path, duration: float, long: float) -> None:
    short_peak = peak_bytes(profiling(benchdb, program, duration))
    figure(f"peak memory while profiling for {duration:g} s", f"{short_peak / 1e6:.0f} MB")
    long_peak = peak_bytes(profiling(benchdb, program, long))
    figure(f"peak memory while profiling for {long:g} s", f"{long_peak / 1e6:.0f} MB", "under 100 MB",
           long_peak < 100e6)


def profile_bytes(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute(
            "SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) "
            "WHERE tbl_name = 'function' OR tbl_name LIKE 'profile%'").fetchone()[0])


def size(benchdb: Path, program: Path) -> None:
    for name, arguments, profiles in (("run", ["run", "--profile", program], 1),
                                      ("ab", ["ab", "--profile", "-r10", program, program], 2)):
        database = program.with_name(f"{name}.db")
        output([benchdb, arguments[0], "--db", database, *arguments[1:]])  # type: ignore[list-item]
        each = profile_bytes(database) / profiles
        figure(f"a profile stored by {name}, in a new file", f"{each / 1e3:.0f} KB", "under 100 KB", each < 100e3)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    options.add_argument("--trials", type=int, help="of ready (default: 5)")
    options.add_argument("--long", type=float, help="the seconds of the long program (default: 600)")
    chosen = options.parse_args()
    benchdb, duration = chosen.build / "benchdb", 1.5 if chosen.quick else 5
    with scratch() as folder:
        program = folder / "tables"
        output(["cc", "-O2", SOURCES / "tables.c", "-l:libsqlite3.a", "-pthread", "-lm", "-o", program])
        if "ready" in chosen.cases:
            ready(benchdb, program, duration, chosen.trials or (1 if chosen.quick else 5))
        if "size" in chosen.cases:
            size(benchdb, program)
        if "memory" in chosen.cases:
            memory(benchdb, program, duration, chosen.long or (4 if chosen.quick else 600))


if __name__ == "__main__":
    main()
