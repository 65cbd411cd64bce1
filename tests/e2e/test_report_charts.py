"""The report's charts: what they show, and using them with a keyboard or a phone."""

import base64

import pytest
from histories import import_rows, import_series, noisy

LEFT, END, TAB, SHIFT = "\ue012", "\ue010", "\ue004", "\ue008"


def test_a_first_run_shows_its_distribution_and_a_ranking(benchdb, page):
    values = {"slow": sorted(noisy((20, 3))), "fast": sorted(noisy((20, 1)))}
    import_rows(benchdb, [{"benchmark": name, "value": value} for name in values for value in values[name]])
    page.open()
    assert [page.plotted(bar, ".ranking")[1]["x"] for bar in (0, 1)] == pytest.approx([1, 3], rel=0.01)
    page.follow(".benchmarks a[href*=slow]")
    page.find(".distribution")
    assert [point["x"] for point in page.plotted(0)] == pytest.approx(values["slow"], rel=1e-4)


def test_a_scan_is_a_curve_against_its_parameter(benchdb, page):
    benchdb("run", "-r", "2", "--param", "n=100,1,10", "--param", "word=a,b", "--", "echo", "{word}", "{n}")
    page.open()
    assert page.texts(".scan .title") == ["wall-time against n"]
    assert page.texts(".scan .legend > *") == ["word=a", "word=b"]
    assert [point["x"] for point in page.plotted(1, ".scan")] == [1, 10, 100]
    page.find(".scan .log").click()
    assert page.chart("scales.x.type", ".scan") == "logarithmic"


def test_the_address_keeps_the_zoom_the_machines_and_the_scale(benchdb, page):
    for machine in ("a", "b"):
        import_series(benchdb, {"b": noisy((20, 1), (20, 100))}, machine=machine)
    page.open()
    page.follow(".changes a")
    page.drag("canvas", 200)
    page.find(".legend button").click()
    page.find(".log").click()
    state = [page.chart(part) for part in ("scales.x.min", "scales.x.max", "scales.y.type", "data.datasets.length")]
    assert state[0] > 10 and state[2:] == ["logarithmic", 4]
    page.browser.refresh()
    assert [page.chart(part) for part in ("scales.x.min", "scales.x.max", "scales.y.type",
                                          "data.datasets.length")] == state


def test_a_chart_is_saved_as_a_picture(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1))})
    page.open()
    page.follow(".benchmarks a")
    page.script("void (HTMLAnchorElement.prototype.click = function () { window.saved = [this.download, this.href]; })")
    page.find(".save").click()
    name, address = page.script("saved")
    picture = base64.b64decode(address.split(",")[1])
    assert name.endswith(".png") and picture.startswith(b"\x89PNG") and len(picture) > 10000


def test_the_keyboard_reads_and_zooms_a_chart(benchdb, page):
    import_series(benchdb, {"b": noisy((40, 1))})
    page.open()
    page.follow(".benchmarks a")
    page.find(".save").send_keys(TAB)
    page.press(END, LEFT)
    assert page.texts(".tip > .faint")[0].startswith("run 39")
    page.press("+")
    assert page.chart("scales.x.min") > 15 and page.script("document.activeElement.tagName") == "CANVAS"


def test_the_header_never_hides_the_focused_row(benchdb, page):
    import_series(benchdb, {f"b{i:02}": noisy((6, 1)) for i in range(40)})
    page.open()
    page.script("document.querySelector('.benchmarks a:last-child').focus()")
    for _ in range(20):
        page.actions().key_down(SHIFT).send_keys(TAB).key_up(SHIFT).perform()
        assert page.script("document.activeElement.getBoundingClientRect().top") >= 56


def test_a_phone_shows_whole_names_and_numbers_and_zooms_by_touch(benchdb, page):
    import_series(benchdb, {"org.example.very.long.package." * 3 + "end": noisy((20, 1), (20, 2))})
    page.devtools("Emulation.setDeviceMetricsOverride", width=390, height=800, deviceScaleFactor=1, mobile=True)
    page.open()
    assert page.script("document.documentElement.scrollWidth") == 390
    assert page.script("[...document.querySelectorAll('.name')].every(node => node.scrollWidth <= node.clientWidth)")
    assert page.find(".levels").is_displayed() and page.find(".standing").is_displayed()
    page.follow(".changes a")
    y = page.script("document.querySelector('canvas').getBoundingClientRect().top") + 100
    for kind, xs in [("Start", [150]), ("Move", [180]), ("Move", [240]), ("Move", [300]), ("End", [])]:
        page.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=[{"x": x, "y": y} for x in xs])
    assert page.chart("scales.x.min") > 5


def test_sizes_and_padded_numbers_make_curves(benchdb, page):
    benchdb("run", "-r", "2", "--param", "size=1K,1MiB,1G", "--", "echo", "{size}", "f")
    benchdb("run", "-r", "2", "--param", "n=0.10,0.20,1.0", "--", "true", "{n}")
    page.open()
    assert [note.split(" · ")[0] for note in page.texts(".scan .title + .faint")] == ["echo {size} f", "true {n}"]
    assert [point["x"] for point in page.plotted(0, ".scan")] == [1e3, 2 ** 20, 1e9]


def test_no_first_figure_is_dropped_in_silence(benchdb, page):
    benchdb("import", "-", input="goos: linux\n" + "".join(f"Benchmark{name}/size={size} 100 {size} ns/op\n"
                                                           for name in "ABCDEF" for size in (8, 64)))
    page.open()
    page.find(".more").click()
    assert len(page.texts(".scan canvas")) == 6 and len(page.texts(".ranking canvas")) == 1


def test_every_machine_has_a_colour_of_its_own(benchdb, page):
    for machine in range(9):
        import_series(benchdb, {"b": noisy((6, 1))}, machine=f"m{machine}")
    page.open()
    page.follow(".benchmarks a")
    assert len(set(page.chart("data.datasets.filter((_, i) => i % 4 === 1).map(line => line.borderColor)"))) == 9
