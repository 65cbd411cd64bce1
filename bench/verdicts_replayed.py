#!/usr/bin/env python3
"""How often `ab` is right, on recorded times of unchanged programs, with Welch's test beside them.

--data holds noise/*.txt (one command's times in microseconds, in order).
A slowdown is made by multiplying one side. The times go through benchdb's own engine.
"""

import random
import subprocess
from array import array
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

import harness
from verdicts import CHANGED, share, welch_verdict

VERDICTS = ("inconclusive", "same", "better", "worse")
MAX_TIME = 10.0
HYPERFINE_BLOCK = 3.0

Times = Sequence[float]


class Replayed(NamedTuple):
    verdict: str
    low: float
    high: float


class Engine:
    """Speaks to verdicts_replay.c."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.requests, self.answers = process.stdin, process.stdout

    def ab(self, times: Times, benchmarks: int = 1, max_time: float = MAX_TIME) -> tuple[list[Replayed], int]:
        """The results, and the number of rounds that they took."""
        self.requests.write(array("d", [benchmarks, len(times) // 2 // benchmarks, max_time, *times]).tobytes())
        self.requests.flush()
        rounds, *rest = array("d", self.answers.read(8 * (1 + 3 * benchmarks)))
        return [Replayed(VERDICTS[int(rest[i])], rest[i + 1], rest[i + 2]) for i in range(0, len(rest), 3)], int(rounds)


def window(trace: Times, count: int) -> list[float]:
    start = random.randrange(len(trace) - count)
    return list(trace[start:start + count])


def interleaved(trace: Times, rounds: int, slowdown: Callable[[], float]) -> list[float]:
    """Base and candidate by turns, a coin deciding which of them ran first. The second round mirrors the first."""
    times = window(trace, 2 * rounds)
    coins = [random.random() < 0.5 for _ in range(rounds)]
    coins[1] = not coins[0]
    for i in range(0, len(times), 2):
        base, candidate = (times[i], times[i + 1]) if coins[i // 2] else (times[i + 1], times[i])
        times[i:i + 2] = base, candidate * slowdown()
    return times


def hyperfine_verdict(trace: Times, typical: float, slowdown: Callable[[], float]) -> str:
    count = int(HYPERFINE_BLOCK / typical)
    times = window(trace, 2 * count)
    return welch_verdict(times[:count], [time * slowdown() for time in times[count:]])


def replay_ab(engine: Engine, name: str, trace: Times, trials: int) -> None:
    typical = median(trace)

    def replay(slowdown: Callable[[], float]) -> tuple[list[Replayed], list[str], list[str], float]:
        results, seconds = [], []
        for _ in range(trials):
            times = interleaved(trace, int(MAX_TIME / 2 / min(typical, 0.1)) + 50, slowdown)
            (result,), rounds = engine.ab(times)
            results.append(result)
            seconds.append(sum(times[:2 * rounds]))
        peer = [hyperfine_verdict(trace, typical, slowdown) for _ in range(trials)]
        return results, [result.verdict for result in results], peer, median(seconds)

    print(f"ab on {name} ({1000 * typical:.1f} ms)")
    _, ours, peer, seconds = replay(lambda: 1)
    share("  unchanged: false alarms", (v in CHANGED for v in ours), (v in CHANGED for v in peer), at_most=3)
    share(f"  unchanged: same (median {seconds:.2f} s)", (v == "same" for v in ours), at_least=80)
    results, ours, peer, seconds = replay(lambda: 1.02)
    share(f"  2% slower: worse (median {seconds:.2f} s, {2 * HYPERFINE_BLOCK / seconds:.1f} times sooner)",
          (v == "worse" for v in ours), (v == "worse" for v in peer), at_least=95)
    share("  2% slower: better", (v == "better" for v in ours), (v == "better" for v in peer), at_most=0)
    share("  2% slower: the interval covers it", (r.low <= 1.02 <= r.high for r in results), at_least=93)
    _, ours, peer, _ = replay(lambda: 3 if random.random() < 0.2 else 1)
    share("  a fifth of B 3 times slower: same", (v == "same" for v in ours), at_most=1)
    share("  a fifth of B 3 times slower: worse", (v == "worse" for v in ours),
          (v == "worse" for v in peer))
    _, ours, peer, seconds = replay(lambda: 1 / 1.02)
    share(f"  2% faster: better (median {seconds:.2f} s, {2 * HYPERFINE_BLOCK / seconds:.1f} times sooner)",
          (v == "better" for v in ours), (v == "better" for v in peer), at_least=95)
    _, ours, peer, _ = replay(lambda: 20 if random.random() < 0.1 else 0.8)
    share("  a fifth faster, but 20 times slower one time in ten: better", (v == "better" for v in ours),
          (v == "better" for v in peer), at_most=5)
    share("  the same: worse", (v == "worse" for v in ours), (v == "worse" for v in peer))
    for rounds in 3, 10:
        for title, factor in ("unchanged: false alarms", 1.0), ("1.4 times faster: found", 1 / 1.4):
            fixed = (engine.ab(interleaved(trace, rounds, lambda: factor), max_time=0)[0][0] for _ in range(5 * trials))
            share(f"  -r {rounds}, {title}", (result.verdict in CHANGED for result in fixed))


def replay_slow_ab(engine: Engine, trials: int) -> None:
    """No trace is of so slow a command, so its times are drawn: 20 s, give or take 0.5%."""
    def replay(factor: float) -> list[tuple[list[Replayed], int]]:
        return [engine.ab([random.gauss(20, 0.1) * side for _ in range(10) for side in (1, factor)])
                for _ in range(5 * trials)]

    print("ab on a steady 20 s")
    share("  unchanged: false alarms", (result.verdict in CHANGED for (result,), _ in replay(1)), at_most=3)
    for factor, verdict in (1.05, "worse"), (1 / 1.05, "better"):
        share(f"  5% {verdict}: settled in 5 rounds",
              (result.verdict == verdict and rounds <= 5 for (result,), rounds in replay(factor)), at_least=95)


def replay_ab_suite(engine: Engine, traces: Sequence[Times], trials: int) -> None:
    """A harness runs each benchmark once in an execution, so the times of a pair are a whole suite apart."""
    count, most_rounds = 300, 60
    found, false, rounds = [], [], []
    for _ in range(trials):
        trace = random.choice(traces)
        blocks = [window(trace, 2 * count) for _ in range(most_rounds)]
        planted = random.randrange(count)
        times: list[float] = []
        for block in blocks:
            base, candidate = random.sample((block[:count], block[count:]), 2)
            candidate[planted] *= 1.2
            times.extend(time for pair in zip(base, candidate) for time in pair)
        results, taken = engine.ab(times, count)
        worse = {i for i, result in enumerate(results) if result.verdict == "worse"}
        found.append(planted in worse)
        false.append(bool(worse - {planted}))
        rounds.append(taken)
    print(f"ab on a suite of {count}, one of them 20% slower")
    share(f"  found (median {median(rounds):.0f} rounds)", found)
    share("  another is called worse", false)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    trials = 100 if options.quick else 500
    traces = {path.stem: [float(line) / 1e6 for line in path.read_text().split()]
              for path in sorted(options.data.glob("noise/*.txt"))}
    if not traces:
        parser.error(f"{options.data} has no noise/*.txt")

    driver = options.build / "bench" / "verdicts_replay"
    with subprocess.Popen([driver], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        engine = Engine(process)
        for name, trace in traces.items():
            replay_ab(engine, name, trace[len(trace) // 2:], trials)  # the bets were chosen on the first half
        replay_slow_ab(engine, trials)
        replay_ab_suite(engine, list(traces.values()), trials // 5)


if __name__ == "__main__":
    main()
