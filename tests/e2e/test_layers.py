"""The source follows docs/architecture.md."""

import re
import subprocess
from collections import Counter, defaultdict
from graphlib import TopologicalSorter

from conftest import BUILD, ROOT

SOURCES = {path.relative_to(ROOT / "src"): path.read_text() for path in (ROOT / "src").rglob("*.[ch]")}


def test_includes_go_one_way():
    table = dict(re.findall(r"^\| `src/(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M))
    assert set(table) == {path.name for path in (ROOT / "src").iterdir()}
    below = {layer: set(table) - {layer} if cell.strip() == "all" else set(re.findall(r"\w+", cell))
             for layer, cell in table.items()}
    TopologicalSorter(below).prepare()
    for path, text in SOURCES.items():
        layer = path.parts[0]
        assert set(re.findall(r'#include "(\w+)/', text)) <= {"embedded", "base", layer, *below[layer]}, path
        assert layer == "store" or not re.search(r'sqlite3\.h|"store/(query|connection)\.h"', text), path


def test_no_struct_tag_is_defined_twice():
    tags = Counter(tag for text in SOURCES.values() for tag in re.findall(r"\bstruct (\w+) \{", text))
    assert [tag for tag, count in tags.items() if count > 1] == []


def symbols():
    """What each source file defines, and what it uses of other files."""
    defined, used = {}, defaultdict(set)
    for path in SOURCES:
        for built in BUILD.glob(f"CMakeFiles/*.dir/src/{path}.o"):
            for line in subprocess.check_output(["nm", "--extern-only", built], text=True).splitlines():
                *_, kind, name = line.split()
                if kind == "U":
                    used[path].add(name)
                elif kind == "T":
                    defined[name] = path
    return defined, used


def test_the_files_of_measure_do_not_call_each_other_in_a_circle():
    defined, used = symbols()
    calls = {path: {defined[name] for name in names if name in defined}
             for path, names in used.items() if path.parts[0] == "measure"}
    assert len(calls) > 20
    TopologicalSorter(calls).prepare()


def test_nothing_is_there_only_for_the_tests():
    defined, used = symbols()
    wanted = set().union(*used.values()) | {"main", "sink_in_memory"}  # a sink with no file, for the fuzzers
    unused = [name for name, path in defined.items()
              if name not in wanted and len(re.findall(rf"\b{name}\b", SOURCES[path])) < 2]
    assert unused == []


def test_every_kind_of_caveat_is_in_the_manual():
    kinds = re.findall(r'KIND\(\w+, "(\w+)"', (ROOT / "src/model/caveat.h").read_text())
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert [kind for kind in kinds if f"`{kind}`" not in manual] == ["other"]
