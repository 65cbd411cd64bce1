"""The report's flame graphs, in headless Chromium."""

from report_page import HOSTILE
from shop import BRIEFLY, build, profile


def width(page, name):
    return page.find(f".flame[title='{name}']").rect["width"]


def test_a_profiled_benchmark_has_a_flame_graph_that_zooms(benchdb, page):
    profile(benchdb, "--name", "shop", build(benchdb, "shop"))
    benchdb.sql("UPDATE function SET name = ? WHERE name = 'bill'", HOSTILE)
    page.open()
    page.follow("a[href*='benchmark=shop']")
    assert HOSTILE in page.texts(".flame.own")
    assert 1.6 < width(page, "pick") / width(page, "pack") < 2.4
    page.find(".flame[title=ship]").click()
    assert width(page, "ship") == width(page, "all")
    assert 0.65 < width(page, "weigh") / width(page, "ship") < 0.85
    assert "pick" not in page.texts(".flame") and page.texts(".flame-detail .name")[0] in ("ship", "weigh", "all")
    page.find(".flame[title=all]").click()
    assert "pick" in page.texts(".flame")


def test_a_comparison_is_coloured_only_where_the_change_is_clear(benchdb, page):
    benchdb("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-DPACKING=3", "-DWEIGHING=always_inline"))
    page.open()
    page.follow("a[href*='comparison=']")
    assert [name for name in page.texts(".flame.worse") if name[0] != "["] == ["pack"]
    assert page.texts(".flame.moved") == ["ship"] and "pick" in page.texts(".flame.plain")
    assert {"pack", "ship", "weigh"} <= set(page.texts(".functions .name"))
    page.find(".figure:has(.flames) .choices button").click()
    assert page.texts(".flame.moved") == ["ship", "weigh"]


def test_a_third_side_keeps_its_letter(benchdb, page):
    program = build(benchdb, "shop")
    for _ in range(3):
        profile(benchdb, "--name", "shop", program)
    benchdb("compare", "1", "2", "3")
    page.open()
    page.follow(f"a[href='#comparison={page.script('report.comparisons.find(own => own.letter === `C`).id')}']")
    assert page.texts(".figure:has(.flames) .choices button") == ["A", "C"]
