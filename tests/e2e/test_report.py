"""`report`, opened in headless Chromium."""

import pytest
from histories import commit, import_rows, import_series, noisy
from report_page import HOSTILE


def test_the_overview_leads_with_what_changed_and_can_be_searched(benchdb, page):
    import_series(benchdb, {"steady": noisy((40, 1)), "slower": noisy((20, 1), (20, 1.2)),
                            "faster": noisy((10, 2), (30, 1))})
    page.open()
    assert page.texts("h1") == ["1 benchmark got worse, 1 got better"]
    assert page.texts(".changes .name") == ["faster", "slower"]
    assert page.texts(".changes code")[1] == f"{commit(19)[:8]}..{commit(20)[:8]}"
    page.search("STEAD")
    assert page.texts("main .name") == ["steady"]
    page.search(commit(20))
    assert page.texts(".changes .name") == ["slower"]


def test_a_history_shows_its_values_spread_machines_and_commits(benchdb, page):
    values = noisy((20, 0.002), (20, 0.003))
    import_series(benchdb, {"b": values}, machine="old")
    import_series(benchdb, {"b": noisy((10, 0.001))}, first=40, machine="new")
    benchdb.sql("UPDATE measurement SET stddev = median / 10")
    benchdb.sql("INSERT INTO host_fact SELECT id, 'kernel', iif(id > 5, '6.5', '6.1') FROM run")
    page.open()
    page.follow(".changes a")
    assert page.texts(".legend button") == ["new", "old"]
    assert [point["y"] for point in page.plotted(5)] == pytest.approx(values, rel=1e-4)
    assert [point["y"] for point in page.plotted(6)] == pytest.approx([1.1 * value for value in values], rel=1e-3)
    assert page.script("machineChanges(placeLines(report.series).lines)") == [
        {"x": 40, "text": "machine: new"}, {"x": 5, "text": "kernel: 6.1 to 6.5"}]
    page.find("canvas").click()
    run_id = int(page.texts(".tip > .faint")[0].split()[1])
    assert page.texts(".tip code") == [commit(run_id - 1)[:8]]
    assert page.texts(".tip .name .faint") == [" ± 10.0%"]
    page.drag("canvas", 200)
    assert 20 < page.script("Object.values(Chart.instances)[0].scales.x.min") < 30


def test_a_comparison_shows_both_distributions_and_its_caveats(benchdb, page):
    sides = [sorted(noisy((20, 1))), sorted(noisy((30, 2)))]
    import_rows(benchdb, [{"benchmark": "b", "value": value, "run": run} for run in (0, 1) for value in sides[run]])
    benchdb("compare", "1", "2")
    page.open()
    page.follow(".comparisons a")
    assert page.texts("h1") == [benchdb.value("SELECT summary FROM comparisons")]
    assert "unpaired" in page.texts(".caveats code")
    for number, values in enumerate(sides):
        assert [point["x"] for point in page.plotted(2 * number)] == pytest.approx(values, rel=1e-4)
    page.open("--until", "2000-01-01")
    assert page.texts(".comparisons a") == []


def test_names_stay_text_on_every_page(benchdb, page):
    import_series(benchdb, {HOSTILE: noisy((10, 1), (10, 2)), "__proto__": noisy((20, 1))}, machine=HOSTILE)
    benchdb.sql("UPDATE run SET label = ?1, command = ?1, git_branch = ?1, git_commit = ?1 || id", HOSTILE)
    benchdb("compare", "1", "20")
    for link in (".changes a", ".comparisons a"):
        page.open("--title", HOSTILE)
        assert page.browser.title == HOSTILE
        assert page.texts(".benchmarks .name") == [HOSTILE, "__proto__"]
        page.follow(link)
        assert HOSTILE in page.texts("h1, .results .name")
        assert page.texts("img") == []


def test_odd_series_draw(benchdb, page):
    series = {"two runs": [5, 6], "zeros": [0] * 20, "from zero": [0] * 10 + [3] * 10, "negative": [-5] * 10 + [4] * 10,
              "wide": [1e-12] * 10 + [1e12] * 10}
    import_series(benchdb, series, metric="score", unit="")
    for number in range(len(series)):
        page.open()
        page.follow(f".benchmarks a:nth-of-type({number + 1})")
        (name,) = page.texts("h1")
        assert [point["y"] for point in page.plotted(1)] == pytest.approx(series[name], abs=1e-9)


def test_since_hides_earlier_runs_but_judges_by_them(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1), (4, 2))})
    page.open("--since", "20")
    page.follow(".changes a")
    assert len(page.plotted(1)) == 4


def test_the_theme_follows_the_system_and_the_button(benchdb, page):
    import_series(benchdb, {"b": [1]})
    backgrounds = []
    for scheme in ("light", "dark"):
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        page.open()
        backgrounds.append(page.script("getComputedStyle(document.body).backgroundColor"))
    page.find("#theme").click()
    assert page.script("getComputedStyle(document.body).backgroundColor") == backgrounds[0] != backgrounds[1]


def test_a_failed_report_leaves_the_earlier_one_and_the_database(benchdb):
    import_series(benchdb, {"b": [1]})
    earlier = benchdb.write("report.html", "earlier")
    benchdb("report", "-o", earlier, "missing", status=2)
    benchdb("report", "-o", benchdb.db, status=2)
    assert earlier.read_text() == "earlier"
    benchdb.assert_intact()
