"""What `changes` and `history` lead with, and how changes are grouped into events."""

import json
import re

from histories import DAY, START, commit, import_rows, import_series, noisy

STEP = (20, 1), (20, 1.5)


def import_metrics(benchdb, name, metrics):
    import_rows(benchdb, [{"benchmark": name, "metric": metric, "unit": unit, "value": values[day], "run": day,
                           "time": START + day * DAY, "commit": commit(day)}
                          for day in range(40) for metric, (unit, values) in metrics.items()])


def suite(count, *levels, first=0):
    return {f"b{seed}": noisy(*levels, seed=seed) for seed in range(first, first + count)}


def test_a_step_is_listed_once_unless_another_metric_has_news(benchdb):
    import_metrics(benchdb, "b", {"task-clock": ("s", noisy(*STEP)), "wall-time": ("s", noisy(*STEP, seed=2)),
                                  "max-rss": ("B", noisy((20, 1e8), (20, 4e8))), "user-time": ("s", noisy((40, 1)))})
    for command in ["changes"], ["changes", "--fail-on", "worse"], ["history"], ["history", "b"]:
        done = benchdb(*command, status=None)
        assert "wall-time" in done.stdout and "max-rss" in done.stdout and "--all" in done.stdout
        assert "task-clock" not in done.stdout + done.stderr
        assert "task-clock" in benchdb(*command, "--all", status=None).stdout
        assert "task-clock" in benchdb(*command, "--metric", "task-clock", status=None).stdout
    assert [row["event"] for row in benchdb.json("changes")] == [1, 1, 1]
    assert benchdb.value("SELECT count(*) FROM change_points") == 3
    assert len(benchdb.json("history")) == 160


def test_history_leads_with_the_declared_metric(benchdb):
    benchdb("ab", "--name", "b", "--metric", "cost", "-r", 3, "--shell", *["echo metric cost 1 s >&$BENCHDB_FD"] * 2)
    assert benchdb.json("history")[0]["metric"] == "cost"
    assert "wall-time" not in benchdb("history").stdout


def test_the_text_fits_80_columns(benchdb):
    for machine in "ci-epyc-7763", "ci-graviton3":
        import_series(benchdb, {"json/parse": noisy((20, 0.25), (19, 0.3), (1, 0.5)), **suite(6, *STEP)},
                      machine=machine)
    for command in ["changes"], ["history"], ["history", "json/parse"]:
        assert max(map(len, benchdb(*command).stdout.splitlines())) <= 80


def test_the_changes_of_one_commit_range_are_one_event(benchdb):
    import_series(benchdb, {**suite(3, *STEP), "apart": noisy((10, 1), (30, 2)), **suite(6, (40, 1), first=3)})
    assert {row["benchmark"]: row["event"] for row in benchdb.json("changes")} == {
        "apart": 1, "b0": 2, "b1": 2, "b2": 2}
    text = benchdb("changes").stdout
    assert text.count(f"{commit(19)[:8]}..{commit(20)[:8]}") == 1 and "machine" not in text


def test_a_change_whose_place_is_unsure_joins_the_event_there(benchdb):
    import_series(benchdb, suite(3, *STEP))
    import_series(benchdb, {"sparse": noisy((15, 1))})
    import_series(benchdb, {"sparse": noisy((15, 2))}, first=25)
    assert [row["event"] for row in benchdb.json("changes")] == [1] * 4
    assert f"{commit(19)[:8]}..{commit(20)[:8]}" in benchdb("changes").stdout


def test_nearly_everything_moving_together_looks_like_the_machine(benchdb):
    import_series(benchdb, {**suite(9, *STEP), "steady": noisy((40, 1))}, machine="m")
    benchdb.sql("INSERT INTO host_fact SELECT id, 'kernel', iif(id > 20, '6.5', '6.1') FROM run")
    text = benchdb("changes").stdout
    assert "9 of 10 benchmarks moved together" in text and "kernel: 6.1 to 6.5" in text and "and 4 more" in text
    assert benchdb("changes", "--all").stdout.count("worse") == 9
    benchdb("changes", "--fail-on", "worse", status=1)
    page = benchdb("report").stdout
    (event,), _ = json.JSONDecoder().raw_decode(page, re.search(r'"events":\s*(?=\[)', page).end())
    assert (event["looksLikeMachine"], event["together"], len(event["changes"])) == (True, 9, 9)

    import_series(benchdb, suite(9, *STEP), machine="another")
    assert {row["looks_like_machine"] for row in benchdb.json("changes")} == {0}
