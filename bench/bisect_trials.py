#!/usr/bin/env python3
"""How often `bisect` names a 5% slowdown that was planted in one of 64 commits."""

import json
import random
import statistics
import time
from pathlib import Path

from harness import figure, output, parser, scratch

COMMITS = 64
ITERATIONS = 20_000_000


def plant(folder: Path, slow_from: int) -> list[str]:
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.org", "-C", str(folder)]
    output([*git, "init", "-q"])
    for number in range(COMMITS + 1):
        (folder / "iterations").write_text(str(ITERATIONS * (105 if number >= slow_from else 100) // 100))
        output([*git, "add", "iterations"])
        output([*git, "commit", "-q", "--allow-empty", "-m", f"change {number}"])
    return output([*git, "rev-list", "--reverse", "HEAD"]).split()


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--trials", type=int, help="default: 20, or 2 with --quick")
    chosen = options.parse_args()
    trials = chosen.trials or (2 if chosen.quick else 20)
    build = "echo 'int main(void) { for (long i = N; i; i--) __asm__(\"\"); }' > work.c && " \
            "cc -O1 -falign-loops=32 -static -DN=$(cat iterations) -o work work.c"
    right, wrong, seconds, steps = 0, 0, [], []
    for _ in range(trials):
        with scratch() as folder:
            slow_from = random.randint(1, COMMITS)
            commits = plant(folder, slow_from)
            start = time.perf_counter()
            answer = output([chosen.build / "benchdb", "bisect", "--db", folder / "results.db", "--format", "json",
                             commits[0], commits[-1], "--build", build, "--", "./work"], folder, statuses=(0, 2))
            seconds.append(time.perf_counter() - start)
        found = json.loads(answer or '{"commit": null, "steps": []}')
        right += found["commit"] == commits[slow_from]
        wrong += found["commit"] not in (None, commits[slow_from])
        steps.append(len(found["steps"]))
    figure("planted commit named", f"{right} of {trials}", "at least 19 of 20", right >= 0.95 * trials)
    figure("another commit named", f"{wrong} of {trials}")
    figure("median time of a search, builds included", f"{statistics.median(seconds):.1f} s")
    figure("median comparisons in a search", f"{statistics.median(steps):.0f}")


if __name__ == "__main__":
    main()
