"""What the two benchmarks of verdicts share: the usual test to set beside them, and how a rate is shown."""

import math
from collections.abc import Iterable, Sequence

from scipy.special import stdtr  # type: ignore

import harness

CHANGED = ("better", "worse")


def _mean_and_squared_error(values: Sequence[float]) -> tuple[float, float]:
    mean = math.fsum(values) / len(values)
    return mean, math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)


def welch_verdict(base: Sequence[float], candidate: Sequence[float]) -> str:
    """Welch's test at 5%: 'worse', 'better' or 'inconclusive'."""
    (mean_a, error_a), (mean_b, error_b) = _mean_and_squared_error(base), _mean_and_squared_error(candidate)
    if error_a + error_b == 0:
        return "inconclusive"
    freedom = (error_a + error_b) ** 2 / (error_a**2 / (len(base) - 1) + error_b**2 / (len(candidate) - 1))
    if 2 * stdtr(freedom, -abs(mean_b - mean_a) / math.sqrt(error_a + error_b)) >= 0.05:
        return "inconclusive"
    return "worse" if mean_b > mean_a else "better"


def _percent(hits: Sequence[bool]) -> float:
    return 100 * sum(hits) / len(hits)


def share(title: str, ours: Iterable[bool], welch: Iterable[bool] = (), at_least: float = 0,
          at_most: float = 100) -> None:
    percent, beside = _percent(list(ours)), list(welch)
    value = f"{percent:.1f}%" + (f" (Welch {_percent(beside):.1f}%)" if beside else "")
    target = f"at least {at_least}%" if at_least else f"at most {at_most}%" if at_most < 100 else ""
    harness.figure(title, value, target, at_least <= percent <= at_most if target else None)
