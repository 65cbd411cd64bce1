"""Programs that are rebuilt between runs. Each reports its own cost, so nothing is timed."""

import os
import re
import subprocess
from pathlib import Path

from conftest import BINARY

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
%s
int main(int argc, char **argv) {
    int fd = atoi(getenv("BENCHDB_FD"));
    dprintf(fd, "metric cost %%d s\n", %s);
}
"""
COST = ["--metric", "cost"]


def build(folder, cost, name="prog", before="", flags=()):
    (folder / name).parent.mkdir(exist_ok=True)
    source = PROGRAM % (before, cost)
    subprocess.run(["cc", "-xc", "-", "-o", name, *flags], input=source, text=True, cwd=folder, check=True)


def record(benchdb, *words, **options):
    benchdb("run", "-r", 2, "-e", "cs", *words, **options)


def record_two_builds(benchdb, *words):
    for cost in (10, 20):
        build(benchdb.folder, cost)
        record(benchdb, *(words or ["./prog"]))


def rerun(benchdb, *words, **options):
    return benchdb("compare", "--rerun", "-r", 3, *COST, *(words or [1, 2]), **options)


def cache(benchdb):
    return Path(benchdb.env["XDG_CACHE_HOME"]) / "benchdb"


def type_in(benchdb, text, folder=None, **variables):
    """Gives a shell the last line of advice in the text."""
    line = re.findall(r"(?:env -C \S+ )?benchdb (?:ab|compare) -.*|benchdb ab .*", text)[-1]
    line = re.sub(r"benchdb (ab|compare)", r"\g<0> -r 3", line, count=1)
    env = {**benchdb.env, "PATH": f"{BINARY.parent}:{os.environ['PATH']}", **variables}
    done = subprocess.run(line, shell=True, cwd=folder or benchdb.folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{line}\n{done.stderr}"
    return done.stdout
