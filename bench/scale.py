#!/usr/bin/env python3
"""Times every command, view and ready question on 100,000 and on 10,000,000 samples, beside sqlite3."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from harness import ROOT, Command, figure, output, parser, peak_bytes, peer, race, scratch, seconds

SAMPLES_A_RUN = 100
VIEWS = sorted(path.stem for path in (ROOT / "schema").glob("*.sql") if path.stem != "tables")


class File:
    def __init__(self, build: Path, path: Path, runs: int) -> None:
        self.binary, self.path, self.runs = build / "benchdb", path, runs
        output([build / "bench" / "fill", path, str(runs)])
        with closing(sqlite3.connect(path)) as connection:
            probes = connection.execute("SELECT run_id FROM runs WHERE label = 'probe' ORDER BY run_id").fetchall()
        self.base, self.candidate = (str(run_id) for (run_id,) in probes[-2:])
        # Stores the verdict, so that timing it involves no commit.
        output(self.command("compare", self.base, self.candidate))
        output(self.command("changes"))

    def command(self, name: str, *arguments: str | Path) -> Command:
        return [self.binary, name, "--db", self.path, *arguments]

    def sqlite3(self, sql: str) -> Command:
        return [peer("sqlite3"), "-csv", self.path, sql]

    def view_of_one_run(self, view: str) -> Command:
        key = "comparison_id = 1" if view in ("comparisons", "comparison_caveats") else f"run_id = {self.base}"
        return self.sqlite3(f"SELECT * FROM {view} WHERE {key}")


def milliseconds(time: float) -> str:
    return f"{time * 1e3:,.1f} ms"


def same_at_any_size(name: str, small: Command, large: Command, one_row: Command | None, rounds: int) -> None:
    timed = race({"small": small, "large": large, **({"sqlite3": one_row} if one_row else {})}, rounds)
    growth = timed.ratio("large", "small")
    figure(f"{name}: large over small", f"{growth:.2f}x, {milliseconds(timed.median('large'))}",
           "at most 1.5x", growth <= 1.5)
    if one_row:
        cost = timed.ratio("large", "sqlite3")
        figure(f"{name}: over sqlite3 reading one row", f"{cost:.2f}x", "at most 2x", cost <= 2)


def indexed_work(small: File, large: File, rounds: int) -> None:
    one_row = large.sqlite3("SELECT * FROM run WHERE id = 1")
    for name, *arguments in (["list"], ["show", "probe"], ["history", "probe"], ["export", "summary", "probe"]):
        same_at_any_size(" ".join([name, *arguments]), small.command(name, *arguments), large.command(name, *arguments),
                         one_row, rounds)
    same_at_any_size("compare", small.command("compare", small.base, small.candidate),
                     large.command("compare", large.base, large.candidate), one_row, rounds)
    for view in VIEWS:
        same_at_any_size(f"view {view}, one run", small.view_of_one_run(view), large.view_of_one_run(view),
                         None, rounds)
    for name, *arguments in (["run", "--", "true"], ["ab", "-r", "10", "true", "true"], ["label", "1", "renamed"],
                             ["doctor"]):
        same_at_any_size(name, small.command(name, *arguments), large.command(name, *arguments), None, rounds)


def at_both_sizes(name: str, small: Command, large: Command) -> None:
    figure(f"{name}: small, large", f"{milliseconds(seconds(small))}, {milliseconds(seconds(large))}")


def whole_file_work(small: File, large: File, folder: Path) -> None:
    for question in sorted(path.stem for path in (ROOT / "queries").glob("*.sql")):
        at_both_sizes(f"query {question}", small.command("query", question), large.command("query", question))
    for view in VIEWS:
        timed = race({"benchdb": large.command("export", view), "sqlite3": large.sqlite3(f"SELECT * FROM {view}")}, 1)
        figure(f"export {view}, large: speed over sqlite3 -csv",
               f"{timed.ratio('sqlite3', 'benchdb'):.2f}x, {milliseconds(timed.median('benchdb'))}")
    peaks = [peak_bytes(file.command("export", "samples")) / 1e6 for file in (small, large)]
    figure("export samples: peak memory, small, large", f"{peaks[0]:.1f} MB, {peaks[1]:.1f} MB", "constant",
           peaks[1] < 1.5 * peaks[0])
    table = folder / "table.csv"
    table.write_text("benchmark,value\n" + "".join(f"new,{random.random()}\n" for _ in range(100)))
    commands: list[list[str | Path]] = [
        ["changes"], ["report", "-o", folder / "report.html"], ["import", table], ["rm", "2"],
        ["rename", "benchmark", "bench-1", "renamed"], ["export", "artifacts", "3", "-o", folder / "artifacts"],
    ]
    for name, *arguments in commands:
        at_both_sizes(str(name), small.command(str(name), *arguments), large.command(str(name), *arguments))
    merges: list[Command] = [[file.binary, "merge", "--db", folder / f"merged-{file.runs}.db", file.path]
                             for file in (small, large)]
    at_both_sizes("merge into a new file", *merges)


def main() -> None:
    options = parser(__doc__).parse_args()
    with scratch() as folder:
        small = File(options.build, folder / "small.db", 1000)
        large = File(options.build, folder / "large.db", 5000 if options.quick else 100_000)
        size = large.path.stat().st_size / (large.runs * SAMPLES_A_RUN)
        figure(f"bytes a sample, at {large.runs * SAMPLES_A_RUN:,} samples", f"{size:.0f}", "under 160", size < 160)
        indexed_work(small, large, 5 if options.quick else 41)
        whole_file_work(small, large, folder)


if __name__ == "__main__":
    main()
