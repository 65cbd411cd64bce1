"""Real programs in C, C++ and Rust, and builds of them in which one function is slower by a chosen amount.

A program is compiled to x86-64 assembly once. A plant adds a few instructions at one function's entry, which now and
then spin inside it. perf, not benchdb, chooses the functions and measures how much to spin.
"""

import json
import re
import shlex
import shutil
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, output, peer, scratch

SOURCES = ROOT / "bench" / "profiled"
LANGUAGES = ("c", "c++", "rust")
PACKAGES = "duktape-dev nlohmann-json3-dev librust-regex-syntax-dev binutils clang linux-perf, and rustc"
SAMPLE_RATE = "20000"  # benchdb's own
# Each call adds plant_rate to a debt, in 256ths of a turn of the loop.
PLANT = """
    movq %r11, -8(%rsp)
    movq plant_rate(%rip), %r11
    addq plant_debt(%rip), %r11
    cmpq $262144, %r11
    jb 7772f
    .p2align 4
7771: subq $256, %r11
    cmpq $256, %r11
    jae 7771b
7772: movq %r11, plant_debt(%rip)
    movq -8(%rsp), %r11
"""


def compile_to_assembly(language: str, folder: Path) -> None:
    assembly = folder / "program.s"
    if language == "c":
        script = json.dumps((SOURCES / "script.js").read_text())
        (folder / "main.c").write_text(
            '#include "/usr/share/duktape/duktape.c"\n'
            f"int main(void) {{ return duk_peval_string(duk_create_heap_default(), {script}); }}")
        output(["cc", "-O2", "-S", folder / "main.c", "-o", assembly])
    elif language == "c++":
        output(["c++", "-O2", "-S", SOURCES / "documents.cc", "-o", assembly])
    else:
        crate = max(Path("/usr/share/cargo/registry").glob("regex-syntax-0.6*"), default=None)
        if not crate:
            sys.exit(f"this benchmark needs {PACKAGES}")
        rustc = [peer("rustc"), "-O", "--edition=2018", "--cap-lints=allow", "-Cpanic=abort", "-Ccodegen-units=1"]
        features = [f'--cfg=feature="unicode-{name}"' for name in ("case", "perl")]
        output([*rustc, *features, "--crate-type=rlib", "--crate-name=regex_syntax", crate / "src/lib.rs"], folder)
        output([*rustc, "--crate-type=staticlib", "-Clto", f"--emit=asm={assembly},link=rest.a",
                "--extern=regex_syntax=libregex_syntax.rlib", SOURCES / "patterns.rs"], folder)


def label(symbol: str, assembly: str) -> int:
    return max(assembly.find(f"\n{symbol}:\n"), assembly.find(f'\n"{symbol}":\n'))


def record(programs: list[Path], seconds: float, data: Path) -> None:
    """`perf record` of one execution after another."""
    loop = f"while {' && '.join(shlex.quote(str(program)) for program in programs)}; do :; done"
    output([peer("perf"), "record", "-q", "-N", "-e", "cpu-clock", "-F", SAMPLE_RATE, "-o", data, "--",
            "timeout", str(seconds), "sh", "-c", loop], statuses=(124,))


def shares(program: Path, seconds: float) -> dict[str, float]:
    """Of each symbol in the program's time, by perf. Several copies even out where a file lands in memory."""
    with scratch() as folder:
        record([Path(shutil.copy(program, folder / f"copy{number}")) for number in range(20)], seconds, folder / "data")
        lines = output(["perf", "script", "-i", folder / "data", "--no-demangle", "-F", "comm,ip,sym"]).splitlines()
    counts = Counter(line.split()[-1] for line in lines if line.split()[0].startswith("copy"))
    return {symbol: count / counts.total() for symbol, count in counts.items()}


@dataclass
class Plant:
    program: Path
    symbol: str
    share: float  # of the original's time
    growth: float  # of the function, as perf saw it in the end

    def is_named_by(self, function: str) -> bool:
        """benchdb and c++filt differ in how much of a demangled name they show."""
        name = output(["c++filt", "--no-params", "--no-verbose", self.symbol]).strip()
        return function == re.sub(r"(\.(isra|part|constprop|llvm|cold)|\.\d+)+$", "", name)


class Program:
    """Its builds are kept in a folder, since making and calibrating them takes two minutes."""

    def __init__(self, language: str, folder: Path) -> None:
        self.language, self.folder = language, folder / language
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / "program.s").exists():
            compile_to_assembly(language, self.folder)
        self.original = self.build("original")
        known = self.folder / "shares.json"
        if not known.exists():
            known.write_text(json.dumps(shares(self.original, 8)))
        self.shares: dict[str, float] = json.loads(known.read_text())
        self.assembly = (self.folder / "program.s").read_text()

    def build(self, name: str, symbol: str = "", rate: int = 0) -> Path:
        """Each is called `program`, which lets perf diff match them."""
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        code = folder / "code.o" if symbol else self.folder / "code.o"
        if not code.exists():
            text = (self.folder / "program.s").read_text()
            if symbol:
                entry = text.index(".cfi_startproc\n", label(symbol, text)) + len(".cfi_startproc")
                text = text[:entry] + PLANT + text[entry:]
            (folder / "code.s").write_text(text)
            output([peer("clang") if self.language == "rust" else "cc", "-c", folder / "code.s", "-o", code])
            (folder / "code.s").unlink()
        (folder / "rate.c").write_text(f"long plant_rate = {rate}, plant_debt;\n")
        output(["c++" if self.language == "c++" else "cc", code, "-xc", folder / "rate.c", "-xnone",
                *self.folder.glob("rest.a"), "-lm", "-o", folder / "program"])
        return folder / "program"

    def nearest(self, share: float, count: int) -> list[str]:
        own = [symbol for symbol in self.shares if label(symbol, self.assembly) >= 0 and symbol != "main"]
        return sorted(own, key=lambda symbol: abs(self.shares[symbol] / share + share / self.shares[symbol]))[:count]

    def growth(self, program: Path, symbol: str, seconds: float) -> float:
        before, after = self.shares[symbol], shares(program, seconds).get(symbol, 0)
        return after / (1 - after) / (before / (1 - before)) - 1

    def plant(self, symbol: str, growth: float) -> Plant:
        name = f"{sorted(self.shares).index(symbol)}-{growth}"
        known = self.folder / name / "growth"
        if not known.exists():
            rate, seen = 16, 0.0
            while seen < growth + 1:
                rate *= 8
                seen = self.growth(self.build(name, symbol, rate), symbol, 0.4)
            # The added instructions cost something even when they do not spin, and the processor hides short spins.
            tried = [(0, 0.0), (rate, seen)]
            while len(tried) < 7 and abs(seen / growth - 1) > 0.15:
                low, high = max(one for one in tried if one[1] < growth), min(one for one in tried if one[1] > growth)
                rate = round(low[0] + (high[0] - low[0]) * (growth - low[1]) / (high[1] - low[1]))
                seen = self.growth(self.build(name, symbol, rate), symbol, 3)
                tried.append((rate, seen))
            known.write_text(str(seen))
        return Plant(self.folder / name / "program", symbol, self.shares[symbol], float(known.read_text()))
