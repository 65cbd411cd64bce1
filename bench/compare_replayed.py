#!/usr/bin/env python3
"""How often `compare` is right about runs recorded apart, on recorded times, with Welch's test beside it.

--data holds noise/*.txt (one command's times in microseconds, in order), jmh-aa/series/*.csv (fork,index,value) and
histories/hyper. A slowdown is made by multiplying one side. The times go through benchdb's own engine.

The tuning half is the first half of each trace and history, and every other JMH benchmark. Choose constants on it, and
report the held-out half.
"""

import csv
import random
import subprocess
from array import array
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

import harness
from verdicts import CHANGED, share, welch_verdict

VERDICTS = ("inconclusive", "same", "better", "worse")
HALVES = ("tuning", "held-out")
SUITE = 200

Times = Sequence[float]
Item = TypeVar("Item")


class Case(NamedTuple):
    base: Times
    candidate: Times
    history: Times = ()  # the medians of earlier runs

    def slowed(self, factor: float) -> "Case":
        return self._replace(candidate=[time * factor for time in self.candidate])


class Engine:
    """Speaks to compare_replay.c."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout

    def suite(self, cases: Sequence[Case], runs: int = 1) -> list[str]:
        numbers = array("d", (len(cases), runs, len(cases[0].base) // runs, len(cases[0].history)))
        for case in cases:
            numbers.extend(case.base)
            numbers.extend(case.candidate)
        for case in cases:
            numbers.extend(case.history)
        self.requests.write(numbers.tobytes())
        self.requests.flush()
        return [VERDICTS[int(verdict)] for verdict in array("d", self.answers.read(8 * len(cases)))]

    def one(self, case: Case, runs: int = 1) -> str:
        return self.suite([case], runs)[0]


def half_of(items: Sequence[Item], half: int) -> Sequence[Item]:
    return items[half * len(items) // 2:(half + 1) * len(items) // 2]


def window(trace: Times, count: int) -> Times:
    start = random.randrange(len(trace) - count)
    return trace[start:start + count]


def report_cases(engine: Engine, cases: Sequence[Case], factor: float, false_at_most: float = 5,
                 found_at_least: float = 0, runs: int = 1) -> None:
    share("  unchanged: false alarms", (engine.one(case, runs) in CHANGED for case in cases),
          (welch_verdict(case.base, case.candidate) in CHANGED for case in cases), at_most=false_at_most)
    share(f"  {factor - 1:.0%} slower: worse", (engine.one(case.slowed(factor), runs) == "worse" for case in cases),
          at_least=found_at_least)


def report_suites(engine: Engine, draw: Callable[[], Case], trials: int) -> None:
    suites = [[draw() for _ in range(SUITE)] for _ in range(trials)]
    share(f"  {SUITE} unchanged benchmarks trip the gate", ("worse" in engine.suite(cases) for cases in suites),
          (any(welch_verdict(case.base, case.candidate) == "worse" for case in cases) for cases in suites), at_most=5)
    share("  one of them doubled: it is worse",
          (engine.suite([cases[0].slowed(2), *cases[1:]])[0] == "worse" for cases in suites))


def replay_traces(engine: Engine, traces: Sequence[Times], trials: int) -> None:
    def apart(samples: int) -> Case:
        trace = random.choice(traces)
        return Case(window(trace, samples), window(trace, samples))

    def in_a_row(samples: int, runs: int = 1, history: int = 0) -> Case:
        times = window(random.choice(traces), samples * (history + 2 * runs))
        medians = [median(times[i * samples:(i + 1) * samples]) for i in range(history)]
        return Case(times[history * samples:-runs * samples], times[-runs * samples:], medians)

    for samples in 3, 10:
        print(f"{samples} samples a side, one after the other, no history")
        report_cases(engine, [in_a_row(samples) for _ in range(20 * trials)], 1.5, found_at_least=85)
        report_suites(engine, lambda: in_a_row(samples), trials)
        print(f"{samples} samples a side from any two moments, no history")
        report_cases(engine, [apart(samples) for _ in range(20 * trials)], 1.5, found_at_least=85)
        report_suites(engine, lambda: apart(samples), trials)
        print(f"{samples} samples a side, after 8 such runs")
        report_cases(engine, [in_a_row(samples, history=8) for _ in range(20 * trials)], 1.1)
        print(f"3 runs of {samples} samples, then 3 more")
        report_cases(engine, [in_a_row(samples, runs=3) for _ in range(20 * trials)], 1.1, runs=3)


def replay_forks(engine: Engine, benchmarks: Sequence[Sequence[Times]], trials: int) -> None:
    with_medians = [[(fork, median(fork)) for fork in forks] for forks in benchmarks]

    def draw(history: int) -> Case:
        base, candidate, *others = random.sample(random.choice(with_medians), 2 + history)
        return Case(base[0], candidate[0], [level for _, level in others])

    def after_an_edit(case: Case) -> Case:
        edit = random.randrange(1, len(case.history))
        return case._replace(history=[level * (1.5 if i < edit else 1) for i, level in enumerate(case.history)])

    def after_a_spike(case: Case) -> Case:
        spike = random.randrange(len(case.history))
        return case._replace(history=[level * (3 if i == spike else 1) for i, level in enumerate(case.history)])

    print("two JMH forks, no history")
    report_cases(engine, [draw(0) for _ in range(20 * trials)], 1.5)
    report_suites(engine, lambda: draw(0), trials)
    print("two JMH forks with 8 more as history")
    report_cases(engine, [draw(8) for _ in range(20 * trials)], 1.1, 4, 65)
    report_suites(engine, lambda: draw(8), trials)
    suites = ([draw(8).slowed(1.1) for _ in range(60)] for _ in range(trials // 5))
    share("  a whole suite 10% slower: worse",
          (verdict == "worse" for cases in suites for verdict in engine.suite(cases)))
    print("the same with a real change in that history")
    report_cases(engine, [after_an_edit(draw(8)) for _ in range(20 * trials)], 1.1)
    print("the same with a spike in that history")
    report_cases(engine, [after_a_spike(draw(8)) for _ in range(20 * trials)], 1.25)


def replay_hosted(engine: Engine, runs: Sequence[dict[str, float]], history: int) -> None:
    """Each commit against the last. A few of them really changed something, so not every alarm is false."""
    suites = []
    for end in range(history + 2, len(runs) + 1):
        *earlier, base, candidate = stretch = runs[end - history - 2:end]
        suites.append([Case([base[name]], [candidate[name]], [run[name] for run in earlier])
                       for name in sorted(candidate) if all(name in run for run in stretch)])
    print(f"hyper on hosted CI, one value a run, after {history} commits")
    share("  alarms", (engine.one(case) in CHANGED for cases in suites for case in cases))
    share("  the suite trips the gate", ("worse" in engine.suite(cases) for cases in suites))
    for factor in 1.25, 2:
        share(f"  one of them {factor - 1:.0%} slower: it is worse",
              (engine.suite([*cases[:i], cases[i].slowed(factor), *cases[i + 1:]])[i] == "worse"
               for cases in suites for i in range(len(cases))))


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def read_forks(path: Path) -> list[Times]:
    forks: dict[str, list[float]] = {}
    for row in read_rows(path):
        forks.setdefault(row["fork"], []).append(float(row["value"]))
    return list(forks.values())


def read_runs(paths: Sequence[Path]) -> list[dict[str, float]]:
    runs: dict[int, dict[str, float]] = {}
    for path in paths:
        for row in read_rows(path):
            runs.setdefault(int(row["unix_time"]), {})[path.stem] = float(row["value"])
    return [runs[time] for time in sorted(runs)]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    options = parser.parse_args()
    random.seed(options.seed)
    trials, half = 100 if options.quick else 500, HALVES.index(options.half)
    traces = [[float(line) / 1e6 for line in path.read_text().split()]
              for path in sorted(options.data.glob("noise/*.txt"))]
    forks = [read_forks(path) for path in sorted(options.data.glob("jmh-aa/series/*.csv"))]
    hosted = read_runs(sorted(options.data.glob("histories/hyper/series/http*.csv")))
    if not traces or not forks or not hosted:
        parser.error(f"{options.data} lacks noise/*.txt, jmh-aa/series/*.csv or histories/hyper/series/*.csv")

    driver = options.build / "bench" / "compare_replay"
    with subprocess.Popen([driver], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        engine = Engine(process)
        replay_traces(engine, [half_of(trace, half) for trace in traces], trials)
        replay_forks(engine, forks[half::2], trials)
        for history in 8, 40:
            replay_hosted(engine, half_of(hosted, half), history)


if __name__ == "__main__":
    main()
