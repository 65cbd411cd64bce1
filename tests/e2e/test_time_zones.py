"""A time that benchdb prints selects that run; a time in a file means the same everywhere."""

import re
from datetime import datetime

import pytest
from histories import DAY, import_rows


def seconds(text):
    return datetime.fromisoformat(text + "+00:00").timestamp()


def import_times(benchdb, *times):
    import_rows(benchdb, [{"benchmark": "b", "value": 1, "run": run, "time": time} for run, time in enumerate(times)])


def selected(benchdb, since, until):
    return [row["run_id"] for row in benchdb.json("history", "--since", since, "--until", until)]


@pytest.mark.parametrize("zone, utc, shown", [
    ("UTC", "2026-01-02 00:00:00", "2026-01-02 00:00"),
    ("Asia/Kathmandu", "2026-01-02 12:00:59.999", "2026-01-02 17:45"),
    ("America/Los_Angeles", "2026-07-01 03:00:30", "2026-06-30 20:00"),
    ("Europe/Berlin", "2026-03-29 00:59:30", "2026-03-29 01:59"),
    ("Europe/Berlin", "2026-03-29 01:00:00", "2026-03-29 03:00"),
    ("Europe/Berlin", "2026-10-25 00:30:10", "2026-10-25 02:30"),
    ("Europe/Berlin", "2026-10-25 01:30:10", "2026-10-25 02:30"),
    ("Australia/Lord_Howe", "2026-04-04 14:45:00", "2026-04-05 01:45"),
    ("Australia/Lord_Howe", "2026-04-04 15:15:00", "2026-04-05 01:45")])
def test_a_printed_time_selects_its_run(benchdb, zone, utc, shown):
    benchdb.env["TZ"] = zone
    import_times(benchdb, *(seconds(utc) + minutes * 60 for minutes in (-62, 0, 62)))
    for command in ["list"], ["history", "b"], ["query", "SELECT time FROM runs"]:
        assert re.findall(r"\d{4}-\d\d-\d\d \d\d:\d\d", benchdb(*command).stdout)[1] == shown
    assert shown in benchdb("show", 2).stdout
    for time in shown, benchdb.json("list")[1]["time"], utc + "Z", utc + " UTC", utc + "+00:00":
        assert selected(benchdb, time, time) == [2]


@pytest.mark.parametrize("zone, day, start, hours", [
    ("Asia/Tokyo", "2026-01-02", "2026-01-01 15:00", 24),
    ("Asia/Tokyo", "5 Sept 2026", "2026-09-04 15:00", 24),
    ("Europe/Berlin", "2026-10-25", "2026-10-24 22:00", 25),
    ("America/Sao_Paulo", "2018-11-04", "2018-11-04 03:00", 23),
    ("America/Sao_Paulo", "2018-02-17", "2018-02-17 02:00", 25)])
def test_a_day_runs_from_one_local_midnight_to_the_next(benchdb, zone, day, start, hours):
    benchdb.env["TZ"] = zone
    import_times(benchdb, *(seconds(start) + later for later in (-1, 0, hours * 3600 - 0.5, hours * 3600)))
    assert selected(benchdb, day, day) == [2, 3]


def test_a_time_as_the_report_writes_it(benchdb):
    benchdb.env["TZ"] = "America/New_York"
    import_times(benchdb, *(seconds("2026-09-05 18:30:20") + later for later in (-60, 0, 60, DAY)))
    assert selected(benchdb, "5 Sept 2026, 14:30", "5 Sep 2026, 14:30") == [2]


def test_a_file_without_a_zone_is_in_utc_everywhere(benchdb):
    benchdb.env["TZ"] = "Asia/Tokyo"
    import_times(benchdb, "2026-01-02 03:04")
    assert benchdb.value("SELECT time FROM runs") == seconds("2026-01-02 03:04")
