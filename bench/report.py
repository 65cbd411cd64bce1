#!/usr/bin/env python3
"""`benchdb report` on 200 benchmarks of 1,000 runs: the time to write it, its size, and the time to open it."""

import os
import random
from pathlib import Path

import harness
import series


def screenshot(folder: Path, address: str) -> harness.Command:
    """Starts a browser, draws the page and ends, so its time is an upper bound."""
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
             "disable-component-update", "disable-sync", "window-size=1280,900", f"user-data-dir={folder}/profile",
             f"screenshot={folder}/page.png", *["no-sandbox"] * (os.geteuid() == 0)]
    return [harness.peer("chromium"), *(f"--{flag}" for flag in flags), address]


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    benchdb, chance = options.build / "benchdb", random.Random(1)
    count = 20 if options.quick else 200
    every = {f"suite/case_{i}": [chance.gauss(1, 0.02) * (1.2 if run > 5 * i and i % 3 == 0 else 1) / 1000
                                 for run in range(1000)] for i in range(count)}
    with harness.scratch() as folder:
        db, report = folder / "series.db", folder / "report.html"
        series.store(benchdb, db, every, repetitions=3)
        writing = harness.race({"report": [benchdb, "report", "--db", db, "-o", report]}, 3).median("report")
        harness.figure(f"report of {count} benchmarks by 1,000 runs: written in", f"{writing:.2f} s", "under 2 s",
                       writing < 2)
        size = report.stat().st_size / 1e6
        harness.figure("its size", f"{size:.1f} MB", "under 10 MB", size < 10)
        pages = {"an empty page": "about:blank", "the overview": report.as_uri(),
                 "a benchmark's page": f"{report.as_uri()}#benchmark=suite/case_3"}
        race = harness.race({name: screenshot(folder, address) for name, address in pages.items()}, 3)
        for name in list(pages)[1:]:
            harness.figure(f"Chromium's start, and drawing {name}", f"{race.median(name):.2f} s", "under 2 s",
                           race.median(name) < 2)
        harness.figure("Chromium's start, and drawing an empty page", f"{race.median('an empty page'):.2f} s")


if __name__ == "__main__":
    main()
