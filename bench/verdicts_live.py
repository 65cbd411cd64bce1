#!/usr/bin/env python3
"""How often and how soon `ab` is right about a 10 ms program, with a default hyperfine run and Welch's test beside it.

The full size takes about half an hour, and wants the machine to itself.
"""

import json
import multiprocessing
import os
import random
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import harness
from verdicts import CHANGED, share, welch_verdict

PROGRAM_SECONDS = 0.01
CASES = ("quiet", "bursty", "slower", "tail", "suite")


@dataclass
class Trials:
    verdicts: list[str]
    seconds: list[float]

    def are(self, *verdicts: str) -> list[bool]:
        return [verdict in verdicts for verdict in self.verdicts]


@dataclass
class Contest:
    benchdb: Path
    folder: Path
    trials: int
    peer_trials: int

    def document(self, *arguments: str) -> Any:
        command: harness.Command = [self.benchdb, "ab", "--db", self.folder / "b.db", "--format=json", *arguments]
        return json.loads(harness.output(command, self.folder))

    def ab(self, base: str, candidate: str) -> str:
        return str(self.document(base, candidate)["candidates"][0]["verdict"])

    def hyperfine(self, base: str, candidate: str) -> str:
        export = self.folder / "hyperfine.json"
        harness.output([harness.peer("hyperfine"), "--export-json", export, base, candidate])
        first, second = json.loads(export.read_text())["results"]
        return welch_verdict(first["times"], second["times"])

    def hold(self, base: str, candidate: str) -> tuple[Trials, Trials]:
        """Ours and the peer's, mixed so that both meet the same machine."""
        ours, peer = Trials([], []), Trials([], [])
        turns = [(self.ab, ours)] * self.trials + [(self.hyperfine, peer)] * self.peer_trials
        for tool, trials in random.sample(turns, len(turns)):
            start = time.perf_counter()
            trials.verdicts.append(tool(base, candidate))
            trials.seconds.append(time.perf_counter() - start)
        return ours, peer


def burst(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(random.uniform(0.1, 1))
        end = time.monotonic() + random.uniform(0.1, 1)
        while time.monotonic() < end:
            pass


@contextmanager
def bursty_load() -> Iterator[None]:
    """A process for each CPU, busy half of the time."""
    workers = [multiprocessing.Process(target=burst, args=(os.getpid(),)) for _ in os.sched_getaffinity(0)]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
            worker.join()


def calibrate(loop: Path) -> tuple[int, int]:
    """The steps that make the whole process take 10 ms, and the steps that add 2% to that."""
    probe = 5_000_000
    race = harness.race({"start": [loop, "0"], "loop": [loop, str(probe)]}, 40)
    per_step = (race.median("loop") - race.median("start")) / probe
    return round((PROGRAM_SECONDS - race.median("start")) / per_step), round(0.02 * PROGRAM_SECONDS / per_step)


def find_one_in_a_suite(contest: Contest) -> None:
    source, program = harness.ROOT / "bench" / "verdicts_suite.cc", contest.folder / "suite"
    harness.output([harness.peer("c++"), "-O2", source, "-lbenchmark", "-pthread", "-o", program])
    base = "./suite --benchmark_format=json --benchmark_min_time=0.0005"
    found, others, rounds = [], [], []
    for _ in range(contest.peer_trials):
        planted = f"mix{random.randrange(300)}"
        rows = [row for row in contest.document("--read-output", base, f"SLOWER={planted} {base}")["results"]
                if row["decides"]]
        worse = {row["benchmark"] for row in rows if row["verdict"] == "worse"}
        found.append(planted in worse)
        others.append(bool(worse - {planted}))
        rounds.append(rows[0]["n_base"])
    share(f"one of 300 is 20% slower: found (median {median(rounds):.0f} rounds)", found)
    share("one of 300 is 20% slower: another is called worse", others)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--case", action="append", choices=CASES, help="only this case; may be repeated")
    parser.add_argument("--trials", type=int, help="of ab (default 100); hyperfine and the suite get a fifth")
    options = parser.parse_args()
    cases, trials = options.case or CASES, options.trials or (1 if options.quick else 100)
    loop = options.build / "bench" / "verdicts_loop"
    steps, two_percent = calibrate(loop)
    base, slower = (shlex.join([str(loop), str(count)]) for count in (steps, steps + two_percent))

    with harness.scratch() as folder:
        contest = Contest(options.build / "benchdb", folder, trials, max(trials // 5, 1))
        if "quiet" in cases:
            ours, peer = contest.hold(base, base)
            share("against itself: false alarms", ours.are(*CHANGED), peer.are(*CHANGED), at_most=5)
            share(f"against itself: same (median {median(ours.seconds):.2f} s)", ours.are("same"), at_least=80)
        if "bursty" in cases:
            with bursty_load():
                ours, peer = contest.hold(base, base)
            share("against itself, bursty load: false alarms", ours.are(*CHANGED), peer.are(*CHANGED), at_most=5)
        if "slower" in cases:
            ours, peer = contest.hold(base, slower)
            share("2% slower: worse", ours.are("worse"), peer.are("worse"), at_least=90)
            share("2% slower: better", ours.are("better"), peer.are("better"), at_most=0)
            sooner = median(peer.seconds) / median(ours.seconds)
            harness.figure(f"2% slower: sooner than hyperfine (median {median(ours.seconds):.2f} s)", f"{sooner:.1f}x",
                           "at least 10x", sooner >= 10)
        if "tail" in cases:
            ours, peer = contest.hold(base, f"{base} 5")
            share("a fifth of B 3 times slower: same", ours.are("same"), at_most=1)
            share("a fifth of B 3 times slower: worse", ours.are("worse"), peer.are("worse"))
        if "suite" in cases:
            find_one_in_a_suite(contest)


if __name__ == "__main__":
    main()
