#!/usr/bin/env python3
"""How often `ab --profile` names the function that was made slower, with `perf diff` beside it for the same time.

  slower   one of five functions with about 4% of the time is 20% slower
  same     the sides are two builds of one source
  tripled  a function with about 10% of the time takes three times as long

A trial takes a little over --seconds, and so does one of perf's.
"""

import json
import shutil
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from harness import figure, output, parser, scratch
from planting import LANGUAGES, PACKAGES, Plant, Program, record

CASES = ("slower", "same", "tripled")


@contextmanager
def copies(*programs: Path) -> Iterator[list[Path]]:
    """New files for each trial, since each file has a speed of its own for as long as it stays in the page cache."""
    with scratch() as folder:
        for side in "ab":
            (folder / side).mkdir()
        yield [Path(shutil.copy(program, folder / side)) for side, program in zip("ab", programs)]


@dataclass
class Contest:
    benchdb: Path
    seconds: float
    trials: int
    peer_trials: int

    def ab(self, base: Path, candidate: Path, rounds: int = 10) -> Any:
        with copies(base, candidate) as sides:
            answer = output([self.benchdb, "ab", "--db", sides[0].parent / "b.db", "--format=json", "--profile",
                             f"--max-time={self.seconds}", f"-r{rounds}", *sides])
        return json.loads(answer)

    def perf_diff(self, base: Path, candidate: Path) -> tuple[str, float]:
        """Its top row, and by what share of the whole that moved."""
        with copies(base, candidate) as sides:
            for side in sides:
                record([side], self.seconds / 2, side.parent / "perf.data")
            lines = output(["perf", "diff", "--sort=symbol", "--field-separator=|", "--order=1",
                            *(side.parent / "perf.data" for side in sides)]).splitlines()
        rows = [line.split("|", 2) for line in lines if "|" in line and not line.startswith("#")]
        _, move, symbol = next(row for row in rows if row[1].strip())
        return symbol.strip()[4:], float(move.strip(" %")) / 100


def named(answer: Any) -> list[str]:
    return [row["function"] for row in answer["functions"] if row["verdict"] in ("worse", "better", "moved")]


def perf_names(plant: Plant, symbol: str) -> bool:
    return symbol == plant.symbol or plant.is_named_by(symbol) or symbol == output(
        ["c++filt", "--no-params", plant.symbol]).strip()


def slower(contest: Contest, program: Program, plants: list[Plant]) -> None:
    ours, peers = 0, 0
    for number, plant in enumerate(plants):
        found = [named(contest.ab(program.original, plant.program)) for _ in range(number, contest.trials, len(plants))]
        tops = [contest.perf_diff(program.original, plant.program)
                for _ in range(number, contest.peer_trials, len(plants))]
        right = sum(bool(names) and plant.is_named_by(names[0]) for names in found)
        peer_right = sum(perf_names(plant, symbol) and move > 0 for symbol, move in tops)
        print(f"  {plant.symbol[:48]:<48} {plant.share:.1%} of the time, {plant.growth:+.0%}: first in {right} of "
              f"{len(found)}, another in {sum(map(bool, found)) - right}; perf diff {peer_right} of {len(tops)}",
              flush=True)
        ours, peers = ours + right, peers + peer_right
    if not contest.trials:
        return
    figure(f"{program.language}: the slower function named first", f"{ours} of {contest.trials}", "at least 90%",
           ours >= 0.9 * contest.trials)
    figure(f"{program.language}: the top row of perf diff", f"{peers} of {contest.peer_trials}")


def same(contest: Contest, program: Program) -> None:
    again = program.build("again")
    alarms = sum(bool(named(contest.ab(program.original, again))) for _ in range(contest.trials))
    figure(f"{program.language}: any function named in two builds of one source", f"{alarms} of {contest.trials}",
           "at most 5%", alarms <= 0.05 * contest.trials)
    moves = [abs(contest.perf_diff(program.original, again)[1]) for _ in range(contest.peer_trials)]
    if moves:
        figure(f"{program.language}: largest move that perf diff shows, with no test", f"{max(moves):.2%}")


def tripled(contest: Contest, program: Program, plant: Plant) -> None:
    alone, errors = 0, []
    for _ in range(contest.trials):
        answer = contest.ab(program.original, plant.program, rounds=60)
        names = named(answer)
        first = next(row for row in answer["functions"] if plant.is_named_by(row["function"]))
        alone += len(names) == 1 and plant.is_named_by(names[0])
        if len(names) != 1:
            print(f"  named: {[name[-40:] for name in names]}", flush=True)
        (wall,) = (result for result in answer["results"] if result["metric"] == "wall-time")
        errors.append(abs(first["change"] / (wall["base"] * (wall["ratio"] - 1)) - 1))
    close = sum(error <= 0.15 for error in errors)
    figure(f"{program.language}: the tripled function alone named", f"{alone} of {contest.trials}", "all",
           alone == contest.trials)
    figure(f"{program.language}: its change within 15% of the wall time's", f"{close} of {contest.trials}", "all",
           close == contest.trials)
    figure(f"{program.language}: median distance between the two", f"{statistics.median(errors):.1%}")


def main() -> None:
    options = parser(f"{__doc__} It needs {PACKAGES}.")
    options.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    options.add_argument("--cases", nargs="*", choices=CASES, default=CASES)
    options.add_argument("--trials", type=int, help="for each language and case; 0 only makes the builds (default: 50)")
    options.add_argument("--peer-trials", type=int, help="of perf diff (default: as many)")
    options.add_argument("--seconds", type=float, help="of profiling in a trial (default: 10)")
    options.add_argument("--builds", type=Path, help="where builds are kept (default: planted in the build folder)")
    chosen = options.parse_args()
    trials = (1 if chosen.quick else 50) if chosen.trials is None else chosen.trials
    contest = Contest(chosen.build / "benchdb", chosen.seconds or (2 if chosen.quick else 10), trials,
                      trials if chosen.peer_trials is None else chosen.peer_trials)
    for language in chosen.languages:
        program = Program(language, (chosen.builds or chosen.build / "planted").resolve())
        active = sum(share >= 0.001 for share in program.shares.values())
        figure(f"{language}: functions with at least 0.1% of the time", str(active), "at least 50", active >= 50)
        if "slower" in chosen.cases:
            # In a very short function, the plant alone costs more than 20%.
            plants = (program.plant(symbol, 0.2) for symbol in program.nearest(0.04, 12))
            slower(contest, program, list(islice((plant for plant in plants if 0.15 < plant.growth < 0.25), 5)))
        if "same" in chosen.cases and trials:
            same(contest, program)
        if "tripled" in chosen.cases:
            plant = program.plant(program.nearest(0.1, 1)[0], 2)
            if trials:
                tripled(contest, program, plant)


if __name__ == "__main__":
    main()
