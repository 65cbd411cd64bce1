"""The usual way to compare two blocks of times: Welch's test at 5%."""

import math
from collections.abc import Sequence

from scipy.special import stdtr  # type: ignore


def _mean_and_squared_error(values: Sequence[float]) -> tuple[float, float]:
    mean = math.fsum(values) / len(values)
    return mean, math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)


def welch_verdict(base: Sequence[float], candidate: Sequence[float]) -> str:
    """'worse', 'better' or 'inconclusive'."""
    (mean_a, error_a), (mean_b, error_b) = _mean_and_squared_error(base), _mean_and_squared_error(candidate)
    if error_a + error_b == 0:
        return "inconclusive"
    freedom = (error_a + error_b) ** 2 / (error_a**2 / (len(base) - 1) + error_b**2 / (len(candidate) - 1))
    if 2 * stdtr(freedom, -abs(mean_b - mean_a) / math.sqrt(error_a + error_b)) >= 0.05:
        return "inconclusive"
    return "worse" if mean_b > mean_a else "better"
