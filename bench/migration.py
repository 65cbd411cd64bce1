#!/usr/bin/env python3
"""Times the upgrade of a format 1 file with 10,000,000 samples, beside sqlite3 rewriting the same file."""

import shutil
from pathlib import Path

from harness import figure, output, parser, peer, scratch, seconds

TOTALS = "SELECT count(*), total(value) FROM sample; SELECT count(*), total(mean) FROM stats; SELECT count(*) FROM runs"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("released", type=Path, help="a build folder that scripts/test of release 1.0.0 made")
    options = arguments.parse_args()
    runs = 1000 if options.quick else 100_000
    with scratch() as folder:
        file, copy = folder / "file.db", folder / "copy.db"
        output([options.released / "bench/fill", file, str(runs)])
        shutil.copy(file, copy)
        output(["sync"])
        size, before = file.stat().st_size, output([peer("sqlite3"), file, TOTALS])
        upgrade = seconds([options.build / "benchdb", "list", "--db", file])
        rewrite = seconds([peer("sqlite3"), copy, "VACUUM"])
        figure(f"upgrading {runs * 100:,} samples", f"{upgrade:.1f} s")
        figure("over sqlite3's VACUUM", f"{upgrade / rewrite:.2f}x")
        figure("size after over before", f"{file.stat().st_size / size:.2f}x")
        is_whole = output([peer("sqlite3"), file, TOTALS]) == before
        figure("counts and totals", "equal" if is_whole else "different", "equal", is_whole)


if __name__ == "__main__":
    main()
