"""The view change_points describes whole series, whatever `changes` was last asked."""

import pytest
from histories import import_series, noisy


@pytest.mark.parametrize("options", [
    ["--branch", "topic"], ["--branch", "main"], ["--tag", "cc=clang"], ["--until", "2026-01-10"], ["--since", "@"],
    ["--since", "2026-02-15"], ["--threshold", "500"], ["--machine", "x"], ["--metric", "wall-time"], ["a"],
    ["--direction", "higher"]], ids=" ".join)
def test_an_option_leaves_the_stored_change_points_as_they_were(benchdb, options):
    for machine in "xy":
        import_series(benchdb, {name: noisy((20, 1), (20, 2)) for name in "ab"}, machine=machine)
    import_series(benchdb, {"a": noisy((10, 4))}, "--tag", "cc=clang", first=40, machine="x")
    benchdb.sql("UPDATE run SET git_branch = iif(id > 80, 'topic', 'main')")
    benchdb("changes")
    everything = sorted(benchdb.sql("SELECT * FROM change_points"))
    assert len(everything) == 4
    benchdb("changes", *options)
    assert sorted(benchdb.sql("SELECT * FROM change_points")) == everything
