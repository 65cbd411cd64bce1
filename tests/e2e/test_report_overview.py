"""What the report's first page leads with, and what its search finds."""

from histories import commit, import_series, noisy


def test_the_machine_that_suffered_most_leads(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1), (20, 1.04)), "other": noisy((10, 1), (30, 1.2))}, machine="a")
    import_series(benchdb, {"b": noisy((20, 1), (20, 1.8))}, machine="z")
    page.open()
    assert page.texts(".changes .name") == ["b", "b", "other"]
    assert page.texts(".changes .badge")[0].startswith("▲ +79") and page.texts(".place .faint")[0].endswith("z")
    assert page.texts(".standing")[0] == page.texts(".changes .badge")[0]
    assert page.texts("h1") == ["2 benchmarks got worse"]


def test_tripled_memory_is_not_hidden_behind_the_time(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1), (20, 1.03))}, metric="wall-time", unit="s")
    import_series(benchdb, {"b": noisy((20, 1e8), (20, 3e8))}, metric="max-rss", unit="B")
    page.open()
    assert page.texts(".changes .name + .faint")[0] == "max-rss"
    assert page.texts(".standing") == page.texts(".changes .badge")[:1]


def test_the_headline_leaves_out_blips_and_what_was_reverted(benchdb, page):
    series = {"blip": noisy((44, 1), (1, 2)), "reverted": noisy((15, 1), (15, 2), (15, 1))}
    import_series(benchdb, {**series, "again": noisy((12, 1), (11, 3), (11, 1), (11, 3))})
    page.open()
    assert page.texts("h1") == ["1 benchmark got worse"]
    again, blip, reverted = page.texts(".standing")
    assert again.startswith("▲") and blip.startswith("newest run +") and reverted == "changed back"
    page.open("reverted")
    assert page.texts("h1") == ["No lasting change"]
    assert page.texts("h2")[0] == "Changed, and changed back"


def test_a_change_of_machine_is_one_event_as_in_the_terminal(benchdb, page):
    import_series(benchdb, {f"b{i}": noisy((20, 1), (20, 1.5), seed=i) for i in range(8)})
    benchdb.sql("INSERT INTO host_fact SELECT id, 'kernel', iif(id > 20, '6.5', '6.1') FROM run")
    page.open()
    sentence = "8 of 8 benchmarks moved together, which looks like a change of machine."
    assert sentence in benchdb("changes").stdout
    assert page.texts(".event-heading .changed") == [f"{sentence} kernel: 6.1 to 6.5"]
    assert page.texts(".changes .name") == [change["benchmark"] for change in benchdb.json("changes")][:5]


def test_a_failed_newest_run_leads_with_its_reason(benchdb, page):
    flag = benchdb.write("flag", "")
    command = ["run", "--name", "b", "-r", "2", "--", "test", "-e", flag]
    benchdb(*command)
    flag.unlink()
    benchdb(*command, status=3)
    page.open()
    assert page.texts("h1") == ["1 benchmark failed"] and page.texts(".standing") == ["failed"]
    assert page.texts(".troubles .faint")[0].startswith("Failed in run 2")
    page.follow(".troubles a")
    assert "workload_failed" in page.texts(".caveats code") and "Failed in run 2" in page.texts(".trouble")[0]
    benchdb.write("flag", "")
    benchdb(*command)
    page.open()
    assert page.texts(".troubles") == []


def test_a_benchmark_that_goes_missing_still_counts_as_worse(benchdb, page):
    import_series(benchdb, {"gone": noisy((40, 1)), "slower": noisy((20, 1), (20, 2)), "stays": noisy((41, 1))})
    page.open()
    assert page.texts("h1") == ["1 benchmark got worse, 1 went missing"]
    assert page.texts(".troubles .name") == ["gone", "slower"]


def test_any_commit_is_found_and_the_address_keeps_the_search(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1), (20, 2))})
    page.open()
    page.search(commit(7))
    page.browser.refresh()
    assert page.script("search.value") == commit(7)
    assert page.texts(".measured .name") == ["b"] and page.texts(".changes") == []
    page.search(f"{commit(19)}..{commit(20)}")
    assert page.texts(".changes .name") == ["b"]


def test_a_range_of_commits_can_be_copied(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1), (20, 2))})
    page.open()
    page.find(".copy").click()
    page.find("#search").send_keys("\ue009v")  # Ctrl-V
    assert page.script("search.value") == f"{commit(19)}..{commit(20)}"


def test_filters_and_the_time_zone_are_named(benchdb, page):
    import_series(benchdb, {"b": noisy((20, 1))}, machine="m")
    page.open()
    assert not page.find("#filters").is_displayed()
    page.devtools("Emulation.setTimezoneOverride", timezoneId="Asia/Tokyo")
    page.open("--machine", "m", "--since", "5")
    assert page.find("#filters").text == "This report is filtered: machine m · since 5"
    assert page.texts("footer")[0].endswith("GMT+9.")
