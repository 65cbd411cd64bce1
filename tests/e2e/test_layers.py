"""Includes follow the table in docs/architecture.md."""

import re

from conftest import ROOT


def test_includes_go_one_way():
    table = dict(re.findall(r"^\| `src/(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M))
    assert set(table) == {path.name for path in (ROOT / "src").iterdir()}
    for path in (ROOT / "src").rglob("*.[ch]"):
        layer, text = path.relative_to(ROOT / "src").parts[0], path.read_text()
        allowed = set(table) if table[layer].strip() == "all" else {"base", layer, *re.findall(r"\w+", table[layer])}
        assert set(re.findall(r'#include "(\w+)/', text)) - {"embedded"} <= allowed, path
        assert layer == "store" or not re.search(r'sqlite3\.h|"store/(query|connection)\.h"', text), path
