"""Puts series of values into a database, through `import`."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import harness


def store(benchdb: Path, db: Path, series: Mapping[str, Sequence[float]], repetitions: int = 1) -> None:
    """Value i of every series goes into run i + 1, which has a commit of its own. Repetitions lie 1% apart."""
    table = db.with_suffix(".csv")
    with table.open("w") as out:
        out.write("benchmark,value,run,time,commit\n")
        for i in range(max(map(len, series.values()))):
            run = f"{i},{1_700_000_000 + 21_600 * i},{hashlib.sha1(str(i).encode()).hexdigest()}\n"
            out.writelines(f"{name},{values[i] * (1 + 0.01 * (repetition - repetitions // 2))!r},{run}"
                           for name, values in series.items() if i < len(values) for repetition in range(repetitions))
    harness.output([benchdb, "import", "--db", db, table])
    table.unlink()
