"""The order of events and their rows, on the page and in the terminal, and finding them by commit."""

import re

import pytest
from histories import commit, import_series, noisy


def suite(count, after):
    return {f"b{seed}": noisy((20, 1), (20, after), seed=seed) for seed in range(count)}


def listed(benchdb):
    return re.findall(r"^(\S+) .*→", benchdb("changes").stdout, re.MULTILINE)


def test_the_biggest_lasting_change_leads(benchdb, page):
    import_series(benchdb, {"back": noisy((20, 1), (10, 5), (30, 1)), "tiny": noisy((20, 1), (40, 1.04)),
                            "real": noisy((45, 1), (15, 1.8))})
    page.open()
    assert page.texts(".changes .name") == listed(benchdb) == ["real", "tiny", "back", "back"]


def test_a_range_stays_together_when_a_machine_measures_fewer_commits(benchdb):
    import_series(benchdb, {"b": noisy((21, 1), (19, 1.04)), "other": noisy((10, 1), (30, 1.2))}, machine="often")
    import_series(benchdb, {"b": noisy((18, 1))}, machine="seldom")
    import_series(benchdb, {"b": noisy((16, 1.8))}, first=24, machine="seldom")
    assert listed(benchdb) == ["b", "b", "other"]


def test_a_regression_among_gains_comes_first(benchdb, page):
    import_series(benchdb, {**suite(8, 0.5), "victim": noisy((20, 1), (20, 1.6))})
    page.open()
    assert page.texts(".changes .name") == listed(benchdb) and listed(benchdb)[0] == "victim"
    assert page.texts("h1")[0].startswith("1 benchmark got worse, 8 may")


@pytest.mark.parametrize("count, after, flags", [(4, 1.3, {0}), (6, 0.7, {1})], ids=["fewer alike", "opposite"])
def test_only_the_same_move_elsewhere_clears_the_machine(benchdb, count, after, flags):
    import_series(benchdb, suite(6, 1.3), machine="one")
    import_series(benchdb, suite(count, after), machine="two")
    assert {row["looks_like_machine"] for row in benchdb.json("changes")} == flags


def test_a_row_that_was_drawn_in_says_so_and_is_found_with_its_event(benchdb, page):
    import_series(benchdb, suite(3, 1.5))
    import_series(benchdb, {"sparse": noisy((15, 1))})
    import_series(benchdb, {"sparse": noisy((15, 2))}, first=25)
    own, shared = (f"{commit(a)[:8]}..{commit(b)[:8]}" for a, b in [(14, 25), (19, 20)])
    assert benchdb("changes").stdout.count("found at run") == 1
    page.open()
    page.search(shared)
    assert page.texts(".changes .name + .faint") == [f"wall-time · found at {own}", *["wall-time"] * 3]
    page.follow(".changes a")
    assert page.texts(".place .faint")[0].endswith(f"on the overview under {shared}")


def test_a_range_finds_every_change_after_its_start(benchdb, page):
    import_series(benchdb, {name: noisy((at, 1), (40 - at, 2)) for name, at in [("a", 10), ("b", 20), ("c", 31)]})
    page.open()
    page.search(f"{commit(10)[:8]}..{commit(30)[:8]}")
    assert page.texts(".changes .name") == ["b"]
    assert [text == "no change found" for text in page.texts(".measured .right:last-child")] == [True, False, True]
    page.search(f"{commit(10)[:8]}..")
    assert sorted(page.texts(".changes .name")) == ["b", "c"]
    page.search(f"abcdef12..{commit(30)[:8]}")
    assert "abcdef12" in page.texts(".rest")[0]


def test_a_commit_that_moved_only_memory_gets_no_all_clear(benchdb, page):
    import_series(benchdb, {"b": noisy((40, 1))}, metric="wall-time", unit="s")
    import_series(benchdb, {"b": noisy((20, 1e8), (20, 3e8))}, metric="max-rss", unit="B")
    page.open()
    page.search(commit(20))
    assert page.texts(".measured .right:last-child") == page.texts(".changes .badge") != []
