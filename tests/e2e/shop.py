"""Builds of tests/profiled/shop.c, whose functions do known amounts of work."""

import subprocess

from conftest import ROOT

SOURCE = ROOT / "tests" / "profiled" / "shop.c"
SHARES = {"pick": 4 / 13, "weigh": 3 / 13, "pack": 2 / 13, "label": 2 / 13, "bill": 1 / 13, "ship": 1 / 13}
BRIEFLY = ("--profile", "-r", 6, "--max-time", "1s")


def build(benchdb, name, *flags):
    subprocess.run(["cc", "-O2", "-w", "-pthread", *flags, SOURCE, "-o", benchdb.folder / name], check=True)
    return f"./{name}"


def profile(benchdb, *command, **options):
    benchdb("run", "--profile", "--for", "0.3s", *command, **options)


def own_costs(benchdb, run=1):
    return dict(benchdb.sql("SELECT function, sum(self) FROM profiles WHERE run_id = ? GROUP BY 1", run))


def named(answer):
    """On a busy machine, a side that works for longer is also interrupted and kept waiting for longer."""
    return {row["function"]: row["verdict"] for row in answer["functions"]
            if row["verdict"] in ("worse", "better", "moved") and row["object"]}
