"""What the benchmarks share: finding the programs, timing them side by side, and printing figures."""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Command = Sequence[str | Path]


def parser(description: str | None) -> argparse.ArgumentParser:
    """The options of every benchmark; add your own to it."""
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--build", type=lambda path: Path(path).resolve(), default=ROOT / "build" / "test",
                         help="a build folder that scripts/test made (default: build/test)")
    options.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data",
                         help="the folder of published measurements (default: ../shared/data)")
    options.add_argument("--quick", action="store_true", help="a small size, to check the benchmark itself")
    return options


def peer(name: str) -> str:
    return shutil.which(name) or sys.exit(f"this benchmark needs {name} on PATH")


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="benchdb-bench-") as folder:
        yield Path(folder)


def output(command: Command, cwd: Path | None = None, statuses: Sequence[int] = (0,)) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))}: exit {done.returncode}\n{done.stderr}")
    return done.stdout


def seconds(command: Command) -> float:
    """The wall time of a whole process, its output discarded."""
    discard = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    words = [str(word) for word in command]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=discard), 0)
    elapsed = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(words)}: exit {os.waitstatus_to_exitcode(status)}")
    return elapsed


def peak_bytes(command: Command) -> int:
    """By GNU time, since a child of Python starts with Python's own peak."""
    with scratch() as folder:
        seconds([peer("time"), "-f", "%M", "-o", folder / "peak", *command])
        return int((folder / "peak").read_text()) * 1024


@dataclass
class Race:
    times: dict[str, list[float]]

    def median(self, name: str) -> float:
        return statistics.median(self.times[name])

    def ratio(self, slower: str, faster: str) -> float:
        """The typical ratio within a round, which drift does not move."""
        return statistics.median(a / b for a, b in zip(self.times[slower], self.times[faster]))


def race(commands: Mapping[str, Command], rounds: int, prepare: Callable[[str], object] = lambda name: None) -> Race:
    """Times the commands in random order within each round. `prepare` runs untimed before each."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name in random.sample(list(commands), len(commands)):
            prepare(name)
            times[name].append(seconds(commands[name]))
    return Race(times)


def figure(name: str, value: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{name:<58} {value:>22}  {target:<22} {verdict}".rstrip(), flush=True)
