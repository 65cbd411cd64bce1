#!/usr/bin/env python3
"""`benchdb changes` beside asv's step detection: false steps, steps found, and speed. Needs a Python that has asv."""

import csv
import importlib
import json
import math
import random
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import harness
import series

RUNS, STEP_AT, MARGIN = 200, 120, 5
Series = Mapping[str, Sequence[float]]
Steps = dict[str, list[int]]
chance = random.Random(1)
detect_steps = importlib.import_module("asv.step_detect").detect_steps


def normal(count: int = RUNS) -> list[float]:
    return [chance.gauss(1, 0.02) for _ in range(count)]


def with_outliers() -> list[float]:
    return [chance.lognormvariate(0, 0.05) * (chance.uniform(1.5, 3) if chance.random() < 0.03 else 1)
            for _ in range(RUNS)]


def autocorrelated() -> list[float]:
    drift = [chance.gauss(0, 1)]
    while len(drift) < RUNS:
        drift.append(0.5 * drift[-1] + chance.gauss(0, math.sqrt(0.75)))
    return [1 + 0.02 * value for value in drift]


def stepped(values: list[float], factor: float, at: int = STEP_AT) -> list[float]:
    return values[:at] + [value * factor for value in values[at:]]


def read_series(folder: Path) -> dict[str, list[float]]:
    return {path.stem: [float(row["value"]) for row in csv.DictReader(path.read_text().splitlines())]
            for path in sorted((folder / "series").glob("*.csv"))}


def steps_of_benchdb(benchdb: Path, every: Series) -> Steps:
    with harness.scratch() as folder:
        series.store(benchdb, folder / "series.db", every)
        found = json.loads(harness.output([benchdb, "changes", "--db", folder / "series.db", "--format", "json"]))
    steps: Steps = {name: [] for name in every}
    for change in found:
        if change["kind"] == "step":
            steps[change["benchmark"]].append(change["run_id"] - 1)
    return steps


def steps_of_asv(every: Series) -> Steps:
    return {name: [level[0] for level in detect_steps(list(values))[1:]] for name, values in every.items()}


def shares(benchdb: Path, make: Callable[[], list[float]], trials: int,
           counts: Callable[[int], bool]) -> tuple[float, str]:
    """benchdb's share of series with a step that counts, and both tools' as text."""
    every = {f"s{trial}": make() for trial in range(trials)}
    ours, theirs = (statistics.mean(any(map(counts, found)) for found in steps.values())
                    for steps in (steps_of_benchdb(benchdb, every), steps_of_asv(every)))
    return ours, f"{ours:.1%}, asv {theirs:.1%}"


def f1_score(found: list[int], labels: list[int]) -> float:
    """As the Turing change point benchmark scores: the start counts as a step, and a step matches one label."""
    unused = [0, *found]
    for label in [0, *labels]:
        near = [step for step in unused if abs(step - label) <= MARGIN]
        if near:
            unused.remove(min(near, key=lambda step: abs(step - label)))
    return 2 * (len(found) + 1 - len(unused)) / (len(found) + len(labels) + 2)


def show_quality(benchdb: Path, histories: Path, trials: int) -> None:
    noises: dict[str, Callable[[], list[float]]] = {
        "normal noise": normal, "noise with outliers": with_outliers, "autocorrelated noise": autocorrelated}
    real = [*read_series(histories / "hyper").values(), *read_series(histories / "firefox").values()]

    def shuffled() -> list[float]:
        values = chance.choice(real)
        return chance.sample(values, min(len(values), 500))

    if real:
        noises["shuffled real histories"] = shuffled
    for name, make in noises.items():
        share, text = shares(benchdb, make, trials, lambda step: True)
        harness.figure(f"series with a false step: {name}", text, "at most 2%", share <= 0.02)
    powers: list[tuple[str, Callable[[], list[float]], float]] = [
        ("1-sigma steps found", lambda: stepped(normal(), 1.02), 0.6),
        ("10% steps found amid outliers", lambda: stepped(with_outliers(), 1.1), 0.95)]
    for name, make, target in powers:
        share, text = shares(benchdb, make, trials, lambda step: abs(step - STEP_AT) <= MARGIN)
        harness.figure(name, text, f"at least {target:.0%}", share >= target)


def show_firefox(benchdb: Path, folder: Path) -> None:
    every = read_series(folder)
    if not every:
        print(f"skipped the real histories: there are none in {folder.parent}")
        return
    labels = json.loads((folder / "labels.json").read_text())
    ours, theirs = (statistics.mean(f1_score(steps[name], labels[name]["treeherder_test"]) for name in every)
                    for steps in (steps_of_benchdb(benchdb, every), steps_of_asv(every)))
    harness.figure("F1 on the Firefox series", f"{ours:.2f}, asv {theirs:.2f}")


def show_speed(benchdb: Path, count: int) -> None:
    every = {f"s{i}": stepped(normal(2000), 1.1 if i % 2 else 1, chance.randrange(100, 1900)) for i in range(count)}
    with harness.scratch() as folder:
        series.store(benchdb, folder / "series.db", every)
        ours = harness.race({"changes": [benchdb, "changes", "--db", folder / "series.db"]}, 3).median("changes")
    start = time.perf_counter()
    steps_of_asv(every)
    theirs = time.perf_counter() - start
    harness.figure(f"changes, {count} series of 2,000 runs ({ours:.2f} s; asv {theirs:.1f} s)",
                   f"{theirs / ours:.0f}x faster", "at least 20x", theirs / ours >= 20)


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    benchdb = options.build / "benchdb"
    show_quality(benchdb, options.data / "histories", 200 if options.quick else 1000)
    show_firefox(benchdb, options.data / "histories" / "firefox")
    show_speed(benchdb, 50 if options.quick else 500)


if __name__ == "__main__":
    main()
