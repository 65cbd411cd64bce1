#!/usr/bin/env python3
"""How often and how soon `ab` is right, with a default hyperfine run and Welch's test beside it.

twins: two builds, or a build and a copy, of each real program. slower: each with 2% more work. bursty: twins under a
load that comes and goes. tail: a loop that is sometimes far slower. steady: `sleep 20` against `sleep 21`. suite: one
slowdown among 300 Google Benchmark cases. The full size takes over an hour, and wants the machine to itself.
"""

import json
import random
import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import harness
from load import bursty_load
from verdicts import CHANGED, share, welch_verdict
from verdicts_programs import PROGRAMS, Program

CASES = ("twins", "slower", "bursty", "tail", "steady", "suite")
# Makes the base's and the candidate's commands, in an empty folder.
Sides = Callable[[Path], tuple[str, str]]


@dataclass
class Trials:
    verdicts: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def are(self, *verdicts: str) -> list[bool]:
        return [verdict in verdicts for verdict in self.verdicts]


@dataclass
class Contest:
    benchdb: Path
    folder: Path
    trials: int
    peer_trials: int
    options: list[str]

    def document(self, *arguments: str) -> Any:
        command: harness.Command = [self.benchdb, "ab", "--db", self.folder / "b.db", "--format=json", *self.options,
                                    *arguments]
        return json.loads(harness.output(command, self.folder))

    def ab(self, base: str, candidate: str) -> str:
        return str(self.document(base, candidate)["candidates"][0]["verdict"])

    def hyperfine(self, base: str, candidate: str) -> str:
        export = self.folder / "hyperfine.json"
        harness.output([harness.peer("hyperfine"), "--export-json", export, base, candidate])
        first, second = json.loads(export.read_text())["results"]
        return welch_verdict(first["times"], second["times"])

    def hold(self, sides: Sides) -> tuple[Trials, Trials]:
        """Ours and the peer's, mixed so that both meet the same machine. Each trial gets files of its own."""
        ours, peer = Trials(), Trials()
        turns = [(self.ab, ours)] * self.trials + [(self.hyperfine, peer)] * self.peer_trials
        for tool, trials in random.sample(turns, len(turns)):
            with harness.scratch() as folder:
                base, candidate = sides(folder)
                start = time.perf_counter()
                trials.verdicts.append(tool(base, candidate))
                trials.seconds.append(time.perf_counter() - start)
        return ours, peer


def twin_sides(program: Program, base_work: int, candidate_work: int) -> Sides:
    def sides(folder: Path) -> tuple[str, str]:
        base, candidate = program.twins(folder)
        return (shlex.join([str(base), *program.arguments(folder, base_work)]),
                shlex.join([str(candidate), *program.arguments(folder, candidate_work)]))

    return sides


def compare_twins(contest: Contest, case: str, programs: dict[str, tuple[Program, int, int]]) -> None:
    all_ours, all_peer = [], []
    for name, (program, work, _) in programs.items():
        ours, peer = contest.hold(twin_sides(program, work, work))
        share(f"{case}, {name}: false alarms", ours.are(*CHANGED), peer.are(*CHANGED))
        share(f"{case}, {name}: same (median {median(ours.seconds):.2f} s)", ours.are("same"))
        all_ours += ours.are(*CHANGED)
        all_peer += peer.are(*CHANGED)
    share(f"{case}, all {len(all_ours)} trials: false alarms", all_ours, all_peer, at_most=3)


def find_two_percent(contest: Contest, programs: dict[str, tuple[Program, int, int]]) -> None:
    for name, (program, work, more_work) in programs.items():
        ours, peer = contest.hold(twin_sides(program, work, more_work))
        share(f"2% slower, {name}: worse (median {median(ours.seconds):.2f} s)", ours.are("worse"), peer.are("worse"),
              at_least=95)
        share(f"2% slower, {name}: better", ours.are("better"), peer.are("better"), at_most=0)
        if peer.seconds:
            sooner = median(peer.seconds) / median(ours.seconds)
            harness.figure(f"2% slower, {name}: sooner than hyperfine", f"{sooner:.1f}x", "at least 10x", sooner >= 10)


def see_tails(contest: Contest, loop: Path) -> None:
    probe = 5_000_000
    race = harness.race({"start": [loop, "0"], "loop": [loop, str(probe)]}, 40)

    def taking(seconds: float, slow_seconds: float = 0, one_in: int = 1) -> str:
        steps = (round((each - race.median("start")) / (race.median("loop") - race.median("start")) * probe)
                 for each in (seconds, slow_seconds or seconds))
        return shlex.join([str(loop), *map(str, steps), str(one_in)])

    ours, peer = contest.hold(lambda _: (taking(0.01), taking(0.008, 0.2, 10)))
    share("10 ms against 8 ms, but 200 ms one time in ten: better", ours.are("better"), peer.are("better"), at_most=5)
    share(f"  worse (median {median(ours.seconds):.2f} s)", ours.are("worse"), peer.are("worse"))
    ours, peer = contest.hold(lambda _: (taking(0.01), taking(0.01, 0.03, 5)))
    share("a fifth of B 3 times slower: same", ours.are("same"), at_most=1)
    share(f"  worse (median {median(ours.seconds):.2f} s)", ours.are("worse"), peer.are("worse"))


def settle_a_slow_command(contest: Contest, seconds: float) -> None:
    row = contest.document(f"sleep {seconds}", f"sleep {1.05 * seconds}")["results"][0]
    harness.figure(f"a steady {seconds} s, 5% slower", f"{row['verdict']} in {row['n_base']} rounds",
                   "at most 5 rounds", row["verdict"] == "worse" and row["n_base"] <= 5)


def find_one_in_a_suite(contest: Contest) -> None:
    source, program = harness.ROOT / "bench" / "verdicts_suite.cc", contest.folder / "suite"
    harness.output([harness.peer("c++"), "-O2", source, "-lbenchmark", "-pthread", "-o", program])
    base = "./suite --benchmark_format=json --benchmark_min_time=0.0005"
    found, others, rounds = [], [], []
    for _ in range(max(contest.trials // 5, 1)):
        planted = f"mix{random.randrange(300)}"
        rows = [row for row in contest.document("--read-output", base, f"SLOWER={planted} {base}")["results"]
                if row["decides"]]
        worse = {row["benchmark"] for row in rows if row["verdict"] == "worse"}
        found.append(planted in worse)
        others.append(bool(worse - {planted}))
        rounds.append(rows[0]["n_base"])
    share(f"one of 300 is 20% slower: found (median {median(rounds):.0f} rounds)", found)
    share("one of 300 is 20% slower: another is called worse", others)


def prepare(name: str, folder: Path, milliseconds: float | None) -> tuple[Program, int, int]:
    """The program, the work that it is given, and the work that makes it 2% slower."""
    folder.mkdir()
    program = PROGRAMS[name](folder)
    program.seconds = milliseconds / 1000 if milliseconds else program.seconds
    work, more_work = program.calibrate(folder)
    print(f"{name}: about {1000 * program.seconds:g} ms with a work of {work}; 2% slower with {more_work}", flush=True)
    return program, work, more_work


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--case", action="append", choices=CASES, help="only this case; may be repeated")
    parser.add_argument("--program", action="append", choices=PROGRAMS, help="only this program; may be repeated")
    parser.add_argument("--trials", type=int, help="of ab, for each case and program (default 50)")
    parser.add_argument("--peer-trials", type=int, help="of hyperfine, 6 s each (default: a fifth of --trials)")
    parser.add_argument("--max-time", help="for ab, in place of its default")
    parser.add_argument("--milliseconds", type=float, help="make every program take this long")
    options = parser.parse_args()
    cases, trials = options.case or CASES, options.trials or (1 if options.quick else 50)
    peer_trials = max(trials // 5, 1) if options.peer_trials is None else options.peer_trials

    with harness.scratch() as folder:
        contest = Contest(options.build / "benchdb", folder, trials, peer_trials,
                          ["--max-time", options.max_time] if options.max_time else [])
        names = (options.program or PROGRAMS) if {"twins", "slower", "bursty"} & set(cases) else ()
        programs = {name: prepare(name, folder / name, options.milliseconds) for name in names}
        if "twins" in cases:
            compare_twins(contest, "twins", programs)
        if "slower" in cases:
            find_two_percent(contest, programs)
        if "bursty" in cases:
            with bursty_load():
                compare_twins(contest, "bursty load", programs)
        if "tail" in cases:
            see_tails(contest, options.build / "bench" / "verdicts_loop")
        if "steady" in cases:
            settle_a_slow_command(contest, 2 if options.quick else 20)
        if "suite" in cases:
            find_one_in_a_suite(contest)


if __name__ == "__main__":
    main()
