"""A comparison's page says what the terminal said."""

import pytest
from histories import import_rows, noisy


def import_run(benchdb, levels, *options):
    import_rows(benchdb, [{"benchmark": "b", "metric": metric, "unit": "s", "value": value}
                          for metric, level in levels.items() for value in noisy((20, level))], *options)


def test_causes_differences_and_intervals_survive_a_merge(benchdb, page):
    import_run(benchdb, {"wall-time": 1, "user-time": 0.9, "system-time": 0}, "--tag", "flags=-O2")
    import_run(benchdb, {"wall-time": 2, "user-time": 1.9, "system-time": 0}, "--tag", "flags=-O0")
    said = benchdb("compare", "1", "2").stdout
    benchdb("merge", benchdb.db.rename(benchdb.folder / "other.db"))
    page.open()
    page.follow(".comparisons a")
    remarks = [line.replace(": ", ":", 1) for line in said.splitlines() if line.startswith(("Why:", "Differs:"))]
    assert page.texts(".remarks .row") == remarks and len(remarks) == 2
    intervals = dict(zip(page.texts(".results .name"), page.texts(".results .right .faint")))
    interval, confidence = intervals["wall-time"].split(" · ")
    assert interval in said and confidence == "95%" and intervals["system-time"] == "no interval"


def test_three_sides_are_ranked_as_in_the_terminal(benchdb, page):
    for level in (2, 4, 1):
        import_run(benchdb, {"wall-time": level})
    said = benchdb.json("compare", "1", "2", "3")["ranking"]
    page.open()
    (ranking,) = page.script("report.rankings")
    assert [place["letter"] for place in ranking["places"]] == [place["side"] for place in said] == ["C", "A", "B"]
    assert [place["high"] for place in ranking["places"]] == [place["relative_high"] for place in said]
    page.find(".comparisons a").click()
    page.find(".sides")
    assert [page.plotted(bar, ".ranking")[1]["x"] for bar in range(3)] == pytest.approx([1, 2, 4], rel=0.01)


def test_a_saved_picture_names_both_sides(benchdb, page):
    import_run(benchdb, {"wall-time": 1}, "--label", "old")
    import_run(benchdb, {"wall-time": 2}, "--label", "new")
    benchdb("compare", "1", "2")
    page.open()
    page.follow(".comparisons a")
    page.script("void (window.written = [], HTMLAnchorElement.prototype.click = () => {},"
                "CanvasRenderingContext2D.prototype.fillText = text => written.push(text))")
    page.find(".save").click()
    assert {"● A: old · 20 values", "● B: new · 20 values"} <= set(page.script("written"))
