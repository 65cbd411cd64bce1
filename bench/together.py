#!/usr/bin/env python3
"""How often `ab --together` finds 2% in a Python program of half a second, with plain `ab` beside it.

slower: B does 2% more work. twins: it does the same. bursty-slower, bursty-twins: those under a load that comes and
goes on the same CPU. Both tools have their default time, so a trial takes 10 to 20 s.
"""

import json
import os
import random
import shlex
import time
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import harness
from load import bursty_load

CASES = ("slower", "twins", "bursty-slower", "bursty-twins")
SECONDS = 0.5
PROGRAM = "import json, sys\nfor i in range(int(sys.argv[1])): json.loads(json.dumps({'id': i, 'tags': ['a']}))"


def python(work: int) -> list[str]:
    return ["/usr/bin/python3", "-I", "-c", PROGRAM, str(work)]


def calibrate() -> tuple[int, int]:
    """The work that takes half a second, and the work that takes 2% longer, start-up included."""
    start_up = min(harness.seconds(python(0)) for _ in range(5))
    each = (min(harness.seconds(python(50_000)) for _ in range(5)) - start_up) / 50_000
    return round((SECONDS - start_up) / each), round((1.02 * SECONDS - start_up) / each)


@dataclass
class Trial:
    verdict: str
    ratio: float
    refused: bool
    seconds: float


def trial(benchdb: Path, options: list[str], works: tuple[int, int]) -> Trial:
    with harness.scratch() as folder:
        start = time.perf_counter()
        document = json.loads(harness.output([benchdb, "ab", "--db", folder / "b.db", "--format=json", *options,
                                              *(shlex.join(python(work)) for work in works)], folder))
    return Trial(document["candidates"][0]["verdict"], document["results"][0]["ratio"],
                 any(caveat["kind"] == "unfit_together" for caveat in document["caveats"]), time.perf_counter() - start)


def report(case: str, tool: str, trials: list[Trial]) -> None:
    is_slower, count = case.endswith("slower"), len(trials)
    hits = sum(one.verdict == "worse" or (one.verdict == "better" and not is_slower) for one in trials)
    name, target, met = (("worse", "at least 90%", hits >= 0.9 * count) if is_slower else
                         ("false alarms", "at most 5%", hits <= 0.05 * count))
    if tool == "plain":
        harness.figure(f"{case}, {tool}: {name}", f"{hits} of {count}")
    else:
        harness.figure(f"{case}, {tool}: {name}", f"{hits} of {count}", target, met)
        harness.figure(f"{case}, {tool}: refused", f"{sum(one.refused for one in trials)} of {count}")
    ratio, seconds = median(one.ratio for one in trials), median(one.seconds for one in trials)
    harness.figure(f"{case}, {tool}: medians", f"{ratio - 1:+.1%} in {seconds:.1f} s")


def hold(benchdb: Path, case: str, works: tuple[int, int], counts: dict[str, int]) -> None:
    """The tools' trials are mixed, so that both meet the same machine."""
    turns = list(Counter(counts).elements())
    trials: dict[str, list[Trial]] = {tool: [] for tool in turns}
    with bursty_load() if case.startswith("bursty") else nullcontext():
        for tool in random.sample(turns, len(turns)):
            trials[tool].append(trial(benchdb, [] if tool == "plain" else [tool], works))
    for tool in trials:
        report(case, tool, trials[tool])


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="may be repeated (default: all)")
    parser.add_argument("--trials", type=int, default=20, help="of --together, in each case")
    parser.add_argument("--plain-trials", type=int, default=5, help="of plain ab, in each case")
    parser.add_argument("--cpu", type=int, default=max(os.sched_getaffinity(0)),
                        help="for the programs and the load; sets on different CPUs can run at once")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {arguments.cpu})
    counts = {"--together": 1 if arguments.quick else arguments.trials,
              "plain": 0 if arguments.quick else arguments.plain_trials}
    work, more_work = calibrate()
    for case in arguments.case or CASES:
        hold(arguments.build / "benchdb", case, (work, more_work if case.endswith("slower") else work), counts)


if __name__ == "__main__":
    main()
