#!/usr/bin/env python3
"""How a suite's gate does on a real project: on a change that touches no code, and on one that slows one benchmark.

Each revision is built once, in a clone. A gate is `benchdb ab --revs` with a build that copies the finished one, so
the times are of checking out, measuring and judging. With hyperfine installed, its default run of the same commands on
both sides is timed once, or with --estimate worked out from its rule: 3 seconds or 10 runs for each command.
"""

import argparse
import json
import shlex
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import yaml


@dataclass
class Gate:
    status: int
    seconds: float
    verdicts: dict[str, str]


class Project:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder, self.clone = options, folder, folder / "clone"
        self.db = folder / "gates.db"
        shutil.rmtree(self.clone, ignore_errors=True)
        subprocess.run(["git", "clone", "-q", options.repository, self.clone], check=True)
        self.suite = self.clone / options.place
        shutil.copy(options.suite, self.suite)

    def build(self, revision: str) -> str:
        """Returns the commit, whose build is in the folder of that name."""
        commit = subprocess.check_output(["git", "-C", self.options.repository, "rev-parse", f"{revision}^{{commit}}"],
                                         text=True).strip()
        built = self.folder / commit
        if not built.exists():
            command = yaml.load(self.suite.read_text(), yaml.BaseLoader).get("build", "true")
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                tree = Path(scratch) / "tree"
                subprocess.run(["git", "-C", self.clone, "worktree", "add", "-q", "--detach", tree, commit], check=True)
                subprocess.run(["env", f"BENCHDB_SOURCE={self.clone}", "sh", "-c", command], check=True,
                               cwd=(tree / self.options.place).parent, stdout=subprocess.DEVNULL)
                (tree / ".git").unlink()
                tree.rename(built)
        return commit

    def gate(self, base: str, candidate: str) -> Gate:
        copy = f'cp -a {shlex.quote(str(self.folder))}/"$(git rev-parse HEAD)"/. "$(git rev-parse --show-toplevel)"'
        for path in self.folder.glob("gates.db*"):
            path.unlink()
        start = time.monotonic()
        done = subprocess.run([self.options.benchdb, "ab", "--db", self.db, "--suite", self.suite, "--build", copy,
                               "--revs", f"{base},{candidate}", "--threshold", self.options.threshold,
                               "--fail-on", "worse"], cwd=self.clone, capture_output=True, text=True)
        seconds = time.monotonic() - start
        if done.returncode > 1:
            raise SystemExit(done.stderr)
        verdicts = dict(self.rows("SELECT benchmark, verdict FROM comparisons WHERE decides"))
        return Gate(done.returncode, seconds, verdicts)

    def rows(self, query: str) -> list[tuple[str, str]]:
        with closing(sqlite3.connect(self.db)) as connection:
            return connection.execute(query).fetchall()

    def hyperfine_seconds(self, commits: list[str]) -> float:
        """For the benchmarks of the latest gate."""
        if self.options.estimate:
            return sum(max(3, 10 * float(mean)) for _, mean in
                       self.rows("SELECT benchmark, mean FROM stats JOIN benchmarks USING (run_id, benchmark) "
                                 "WHERE metric = 'wall-time' AND kind = 'process'"))
        recipes = dict(self.rows("SELECT benchmark, recipe FROM benchmarks WHERE kind = 'process'"))
        start = time.monotonic()
        for recipe in map(json.loads, recipes.values()):
            flags = [f"--{key}={recipe[key]}" for key in ("setup", "prepare", "cleanup") if key in recipe]
            command = recipe["command"] + (f" < {shlex.quote(recipe['input'])}" if "input" in recipe else "")
            for commit in commits:
                subprocess.run(["hyperfine", *flags, command], cwd=(self.folder / commit / self.options.place).parent,
                               check=True, capture_output=True)
        return time.monotonic() - start


def gates(project: Project, base: str, candidate: str, count: int) -> list[Gate]:
    found = []
    for number in range(1, count + 1):
        found.append(gate := project.gate(base, candidate))
        others = {name: verdict for name, verdict in gate.verdicts.items() if verdict != "same"}
        print(f"  {number}: exit {gate.status}, {gate.seconds:.1f} s, not the same: {others}", flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("base")
    parser.add_argument("harmless", help="a revision that differs from the base only in its docs")
    parser.add_argument("slower", help="a revision that makes one benchmark slower")
    parser.add_argument("benchmark", help="that benchmark")
    parser.add_argument("--gates", type=int, default=30, help="of the harmless revision")
    parser.add_argument("--slower-gates", type=int, default=30)
    parser.add_argument("--threshold", default="2%")
    parser.add_argument("--place", default="benchdb.yaml", help="of the suite file in the repository")
    parser.add_argument("--builds", type=Path, help="a folder in which to keep the builds for another time")
    parser.add_argument("--estimate", action="store_true", default=not shutil.which("hyperfine"))
    parser.add_argument("--benchdb", type=lambda path: Path(path).resolve(),
                        default=Path(__file__).resolve().parents[1] / "build/release/benchdb")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.builds or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        project = Project(options, folder)
        base, harmless, slower = map(project.build, (options.base, options.harmless, options.slower))
        if found := gates(project, base, harmless, options.gates):
            tally = Counter(verdict for gate in found for verdict in gate.verdicts.values())
            seconds = statistics.mean(gate.seconds for gate in found)
            rival = project.hyperfine_seconds([base, harmless])
            print(f"harmless: {sum(gate.status for gate in found)} of {len(found)} gates tripped; "
                  f"{tally['same'] / tally.total():.0%} of {len(found[0].verdicts)} benchmarks ended as the same; "
                  f"{seconds:.1f} s a gate, {seconds / rival:.2f} of hyperfine's {rival:.0f} s"
                  f"{' (estimated)' * options.estimate}")
        if found := gates(project, base, slower, options.slower_gates):
            named = [{name for name, verdict in gate.verdicts.items() if verdict == "worse"} for gate in found]
            print(f"slower: {options.benchmark} was named in {sum(options.benchmark in names for names in named)} of "
                  f"{len(found)} gates, and alone in {named.count({options.benchmark})}; "
                  f"{statistics.mean(gate.seconds for gate in found):.1f} s a gate")


if __name__ == "__main__":
    main()
