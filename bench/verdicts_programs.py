"""Four real programs for verdicts_live.py. Each can be made twice, as people keep a baseline, and given more work."""

import random
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import harness

SOURCES = harness.ROOT / "bench" / "programs"
Words = list[str]


@dataclass
class Program:
    seconds: float
    """How long an execution is made to take."""
    probe: int
    """An amount of work that takes about that long."""
    twins: Callable[[Path], tuple[Path, Path]]
    """Makes two new executables in an empty folder, which differ in nothing that matters."""
    arguments: Callable[[Path, int], Words]
    """For that much work. It may put a file in the folder."""

    def calibrate(self, folder: Path) -> tuple[int, int]:
        """The work that makes the whole process take `seconds`, and the work that makes it take 2% longer."""
        executable, work = self.twins(folder)[0], self.probe
        for rounds in 5, max(round(1 / self.seconds), 15):
            low, high = ([str(executable), *self.arguments(folder, amount)] for amount in (work, work * 3 // 2))
            race = harness.race({"low": low, "high": high}, rounds)
            doubling = work / 2 / max(race.ratio("high", "low") - 1, 0.02)
            measured = work
            work = max(round(work + doubling * (self.seconds / race.median("low") - 1)), work // 2)
        return measured, measured + round(0.02 * doubling)


def copy_with_a_byte_more(original: Path, copy: Path) -> Path:
    shutil.copy(original, copy)
    with copy.open("ab") as file:
        file.write(b"\0")
    return copy


def count(_: Path, work: int) -> Words:
    return [str(work)]


def sqlite(build: Path) -> Program:
    """Statically linked with SQLite: a copy, and the linker's output."""
    harness.output([harness.peer("cc"), "-O2", "-c", SOURCES / "table.c"], build)

    def twins(folder: Path) -> tuple[Path, Path]:
        harness.output(["cc", build / "table.o", "-l:libsqlite3.a", "-lm", "-o", folder / "new"])
        return copy_with_a_byte_more(folder / "new", folder / "old"), folder / "new"

    return Program(0.0015, 500, twins, count)


def gzip(_: Path) -> Program:
    """The installed gzip, and a copy."""
    installed = Path(harness.peer("gzip"))
    text = b"".join(path.read_bytes() for path in sorted(harness.ROOT.glob("src/**/*.c")))
    lines = text.splitlines(keepends=True)
    text = b"".join(random.Random(1).choices(lines, k=100_000))

    def arguments(folder: Path, work: int) -> Words:
        (folder / f"text{work}").write_bytes(text[:work])
        return ["-c", str(folder / f"text{work}")]

    def twins(folder: Path) -> tuple[Path, Path]:
        return installed, copy_with_a_byte_more(installed, folder / "gzip")

    return Program(0.01, 200_000, twins, arguments)


def words(build: Path) -> Program:
    """C++ with a shared library of its own: two builds, in folders whose names differ in length."""
    harness.output([harness.peer("c++"), "-O2", "-fPIC", "-c", SOURCES / "words.cc", SOURCES / "libwords.cc"], build)

    def link(folder: Path) -> Path:
        folder.mkdir()
        harness.output(["c++", "-shared", build / "libwords.o", "-o", "libwords.so"], folder)
        harness.output(["c++", build / "words.o", "-L.", "-lwords", "-Wl,-rpath,$ORIGIN", "-o", "words"], folder)
        return folder / "words"

    return Program(0.005, 4000, lambda folder: (link(folder / "main"), link(folder / "a-feature-branch")), count)


def python(_: Path) -> Program:
    """Two copies of Debian's interpreter, writing and reading JSON."""
    installed = Path(shutil.which("python3", path="/usr/bin") or sys.exit("this benchmark needs /usr/bin/python3"))

    def twins(folder: Path) -> tuple[Path, Path]:
        return Path(shutil.copy(installed, folder / "old")), copy_with_a_byte_more(installed, folder / "new")

    def arguments(_: Path, work: int) -> Words:
        return ["-I", "-c", f"import json\nfor i in range({work}): json.loads(json.dumps({{'id': i, 'tags': ['a']}}))"]

    return Program(0.2, 50_000, twins, arguments)


PROGRAMS = {"sqlite": sqlite, "c++": words, "gzip": gzip, "python": python}
