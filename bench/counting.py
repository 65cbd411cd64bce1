"""How exact valgrind's counts and peak-memory are, and with --timed what sampling the memory costs."""

import json
import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

from harness import Command, figure, output, parser, peer, scratch

MB = 1_000_000
SQLITE_PROGRAM = r"""
#include <sqlite3.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    sqlite3 *db;
    sqlite3_open(":memory:", &db);
    return sqlite3_exec(db, sqlite3_mprintf(
        "CREATE TABLE t AS WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < %d)"
        " SELECT i, i * 7919 %% 1000 AS k FROM c; CREATE INDEX by_k ON t (k); SELECT k, sum(i) FROM t GROUP BY k",
        atoi(argv[1])), NULL, NULL, NULL);
}
"""


class Bench:
    def __init__(self, build: Path, folder: Path) -> None:
        self.binary, self.folder, self.workloads = build / "benchdb", folder, build / "workloads"

    def call(self, command: str, *arguments: str | Path) -> str:
        return output([self.binary, command, "--db", self.folder / "results.db", *arguments], self.folder)

    def samples(self, metric: str, *arguments: str | Path) -> list[float]:
        self.call("run", *arguments)
        with closing(sqlite3.connect(self.folder / "results.db")) as db:
            return [value for value, in db.execute(
                "SELECT value FROM samples WHERE metric = ? AND run_id = (SELECT max(run_id) FROM runs)", [metric])]


def counts(bench: Bench, trials: int) -> None:
    (bench.folder / "table.c").write_text(SQLITE_PROGRAM)
    output([peer("cc"), "-O2", "table.c", "-o", "table", "-lsqlite3"], bench.folder)
    valgrind = ["--collector", "valgrind"]
    values = bench.samples("simulated-instructions", *valgrind, "-r", str(2 * trials), "--", "./table", "10000")
    spread = max(values) / min(values) - 1
    figure(f"range of {len(values)} counts of {values[0] / 1e6:.0f} M instructions", f"{spread:.4%}", "0.01%",
           spread <= 1e-4)
    for rows, expected in ("10008", "worse"), ("10000", "same"):
        documents = [json.loads(bench.call("ab", *valgrind, "--threshold", "0.05", "--format", "json", "./table 10000",
                                           f"./table {rows}")) for _ in range(trials)]
        right = sum(document["results"][0]["verdict"] == expected for document in documents)
        result = documents[0]["results"][0]
        figure(f"ab says {expected} of {result['ratio'] - 1:+.3%}, in {result['n_base']} rounds",
               f"{right} of {trials}", "all", right == trials)


def trees(bench: Bench) -> dict[str, tuple[Command, int, float]]:
    """Each command, the megabytes that it holds, and the error that is allowed."""
    hold = bench.workloads / "hold"
    (bench.folder / "Makefile").write_text(f"all: a b\na b:\n\t{hold} 200 500\n")
    return {"make -j2, two 200 MB jobs": ([peer("make"), "-j2"], 400, 0.1),
            "make -j1, the same jobs": ([peer("make"), "-j1"], 200, 0.1),
            "a 200 MB parent, four idle forks": ([hold, "200", "500", "4", "idle"], 200, 0.15),
            "a 100 MB parent, two forks that add as much": ([hold, "100", "500", "2", "grow"], 300, 0.15)}


def memory(bench: Bench, trials: int) -> None:
    for name, (command, megabytes, allowed) in trees(bench).items():
        values = bench.samples("peak-memory", "-r", str(trials), "--", *command)
        figure(name, f"{min(values) / MB:.1f} to {max(values) / MB:.1f} MB", f"{megabytes} MB within {allowed:.0%}",
               all(abs(value / megabytes / MB - 1) <= allowed for value in values))


def cost(bench: Bench, rounds: int) -> None:
    """On one CPU, all that the launcher takes is taken from the workload. So its own CPU time, which the kernel knows
    to the nanosecond, bounds what sampling adds far more closely than two noisy wall times could."""
    loop, hold = bench.workloads / "loop", bench.workloads / "hold"
    launcher_time = "cut -d' ' -f1 /proc/$PPID/schedstat >>launcher"
    for name, script in {"one busy process": f"exec {loop} 2000000000",
                         "two busy processes": f"{loop} 1000000000 & {loop} 1000000000; wait",
                         "two 200 MB jobs": f"{hold} 200 500 & {hold} 200 500; wait",
                         "a 200 MB parent, four idle forks": f"exec {hold} 200 6000 4 idle"}.items():
        (bench.folder / "launcher").unlink(missing_ok=True)
        walls = bench.samples("wall-time", "-r", str(1 if "forks" in name else rounds), "--cpu", "0", "--shell",
                              "--prepare", launcher_time, "--cleanup", launcher_time, "--", script)
        marks = [int(line) / 1e9 for line in (bench.folder / "launcher").read_text().split()]
        share = statistics.median((after - before) / wall for before, after, wall in zip(marks, marks[1:], walls))
        figure(f"the launcher's share of the wall time: {name}", f"{share:.2%}", "under 1%", share < 0.01)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--timed", action="store_true", help="only the part that needs a quiet machine")
    arguments = options.parse_args()
    trials = 2 if arguments.quick else 5
    with scratch() as folder:
        bench = Bench(arguments.build, folder)
        if arguments.timed:
            cost(bench, trials)
        else:
            counts(bench, trials)
            memory(bench, trials)


if __name__ == "__main__":
    main()
