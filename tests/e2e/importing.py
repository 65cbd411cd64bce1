"""What the tests of `import` share."""

import json


def save(benchdb, content, name="results"):
    return benchdb.write(name, content if isinstance(content, (str, bytes)) else json.dumps(content, indent=1))


def load(benchdb, content, *options):
    """Imports text, or anything else as JSON, and returns the runs' ids."""
    return benchdb.json("import", *options, save(benchdb, content))["run_ids"]


def refusal(benchdb, content, *options):
    """The message about a bad file, of which nothing may be stored."""
    message = benchdb("import", *options, save(benchdb, content, "bad.txt"), status=2).stderr
    assert "bad.txt: " in message
    assert not benchdb.db.exists() or benchdb.value("SELECT count(*) FROM runs") == 0
    return message


def means(benchdb):
    return dict(benchdb.sql("SELECT metric, mean FROM stats"))


def stats(benchdb, metric="wall-time"):
    return {name: (n, mean) for name, n, mean in benchdb.sql(
        "SELECT benchmark, n, mean FROM stats WHERE metric = ? AND mean IS NOT NULL", metric)}


def meanings(benchdb):
    return {metric: (unit, direction) for metric, unit, direction in benchdb.sql(
        "SELECT metric, unit, direction FROM history")}


def caveats(benchdb):
    return {kind for kind, in benchdb.sql("SELECT kind FROM caveats")}


def failures(benchdb):
    return [name for name, in benchdb.sql("SELECT benchmark FROM caveats WHERE kind = 'workload_failed'")]


def parameters(benchdb):
    return dict(benchdb.sql("SELECT key, value FROM parameters"))
