#!/usr/bin/env python3
"""The stored statistics against NIST's certified values, and `compare --noise 0` against benchstat's own output."""

import json
import math
import re
from fractions import Fraction
from pathlib import Path

from harness import figure, output, parser, scratch

PREFIXES = {"n": 1e-9, "µ": 1e-6, "m": 1e-3}


def correct_digits(found: float, certified: str) -> float:
    error = abs(Fraction(found) / Fraction(certified) - 1)
    return min(15.0, -math.log10(error)) if error else 15.0


def check_nist(benchdb: Path, data: Path, folder: Path) -> None:
    certified = json.loads((data / "certified.json").read_text())
    values = ((name, line.split(",")[1]) for name in certified
              for line in (data / "series" / f"{name}.csv").read_text().split()[1:])
    (folder / "nist.csv").write_text("benchmark,value\n" + "".join(f"{name},{value}\n" for name, value in values))
    output([benchdb, "import", "--db", "nist.db", "nist.csv"], folder)
    stats = json.loads(output([benchdb, "export", "--db", "nist.db", "stats", "--format", "json"], folder))
    for ours, theirs, target in ("mean", "mean", 13), ("stddev", "sd", 8):
        digits = min(correct_digits(row[ours], certified[row["benchmark"]][theirs]) for row in stats)
        figure(f"correct digits of the {ours}, worst of {len(stats)} sets", f"{digits:.1f}", f"at least {target}",
               digits >= target)


def check_benchstat(benchdb: Path, data: Path, folder: Path, files: list[str], golden: str, pattern: str) -> None:
    """`pattern` finds each benchmark's name and its printed times: the base's, then the candidate's."""
    printed: dict[str, list[str]] = {}
    for name, *times in re.findall(pattern, (data / golden).read_text(), re.M):
        printed.setdefault(name, []).extend(time for time in times if time)
    output([benchdb, "import", "--db", f"{golden}.db", *(data / name for name in files)], folder)
    answer = output([benchdb, "compare", "--db", f"{golden}.db", "--noise", "0", "--format", "json", "1", "2"], folder)
    agreeing = 0
    for row in json.loads(answer)["results"]:
        if row["metric"] == "wall-time":
            base, candidate = (float(time.rstrip("nµm")) * PREFIXES.get(time[-1], 1)
                               for time in printed[row["benchmark"].split(".Benchmark")[1]])
            pairs = (row["base"], base), (row["candidate"], candidate), (row["ratio"], candidate / base)
            agreeing += all(math.isclose(ours, theirs, rel_tol=1e-3) for ours, theirs in pairs)
    figure(f"{' and '.join(files)}: benchstat's medians and change", f"{agreeing} of {len(printed)}", "all",
           agreeing == len(printed))


def main() -> None:
    options = parser(__doc__).parse_args()
    benchdb, data = options.build / "benchdb", options.data.resolve()
    with scratch() as folder:
        check_nist(benchdb, data / "nist-strd", folder)
        check_benchstat(benchdb, data / "benchstat", folder, ["old.txt", "new.txt"], "csvOldNew.stdout",
                        r"^(Encode\S*?),([^,]+),[^,]+,([^,]+),")
        check_benchstat(benchdb, data / "benchstat", folder, ["crc-old.txt", "crc-new.txt"], "crcOldNew.stdout",
                        r"^(CRC32\S+) +([\d.]+[nµm]) ")


if __name__ == "__main__":
    main()
