"""Ways to fill a database and to read all of it back."""

import sqlite3
from contextlib import closing

from conftest import ROOT

VIEWS = sorted(path.stem for path in (ROOT / "schema").glob("*.sql") if path.stem != "tables")

PERF_OUTPUT = """\
     1.000,CPU0,500.00,msec,cpu-clock,500000000,100.00,,
     1.000,CPU1,250.00,msec,cpu-clock,250000000,100.00,,
     1.000,CPU0,3000,,cycles,250000000,50.00,,
     1.000,CPU1,1000,,cycles,125000000,50.00,,
     1.000,CPU0,6000,,instructions,250000000,50.00,,
     1.000,CPU1,2000,,instructions,125000000,50.00,,
     1.000,CPU0,<not supported>,,branches,0,100.00,,
""".replace("1.000,", "1.000100200,")


def import_values(benchdb, *values, benchmark="b", options=()):
    """Stores one run of these wall times, and returns its id."""
    quoted = benchmark.replace('"', '""')
    table = "benchmark,value\n" + "".join(f'"{quoted}",{value}\n' for value in values)
    (run_id,) = benchdb.json("import", *options, "-", input=table)["run_ids"]
    return run_id


def fill_every_view(benchdb):
    benchdb("run", "--label", "first", "--tag", "team=db", "-e", "task-clock,page-faults", "--group-size", "1",
            "-r", "2", "--param", "n=1,2", "--", "true", "{n}")
    benchdb("import", "--name", "counted", "--machine", "m", "-", input=PERF_OUTPUT)
    history = "".join(f"stepped,{(1 if run < 15 else 2) + run % 3 / 100},{run},{1700000000 + run},m\n"
                      for run in range(30))
    benchdb("import", "-", input="benchmark,value,run,time,machine\n" + history)
    benchdb("compare", "run-0", "run-29")
    benchdb("compare", "first:true 1", "first:true 2")
    benchdb("changes")
    benchdb.sql("INSERT INTO function VALUES (1, 'main', 'true')")
    benchdb.sql("INSERT INTO profile SELECT 1, 1, min(benchmark_id), 's', 'true', 1e-4, 1e-4, 1, 2, 0 FROM execution")
    benchdb.sql("INSERT INTO profile_function VALUES (1, 1, 2e-4, 2e-4, x'02')")
    benchdb.sql("INSERT INTO profile_frame VALUES (1, 1, NULL, 1, 2e-4)")
    for view in VIEWS:
        assert benchdb.value(f"SELECT count(*) FROM {view}"), view


def contents(path):
    """Every view's rows, with each id replaced by what it stands for, so that two files can be compared."""
    with closing(sqlite3.connect(path)) as connection:
        runs = dict(connection.execute("SELECT run_id, uuid FROM runs"))
        names = {
            "run_id": runs,
            "previous_run_id": runs,
            "execution_id": dict(connection.execute(
                "SELECT execution_id, row_number() OVER (PARTITION BY run_id ORDER BY execution_id) FROM executions")),
            "comparison_id": dict(connection.execute("SELECT id, uuid FROM comparison")),
        }
        found = {}
        for view in VIEWS:
            cursor = connection.execute(f"SELECT * FROM {view}")
            columns = [column[0] for column in cursor.description]
            rows = ({key: names.get(key, {}).get(value, value) for key, value in zip(columns, row)} for row in cursor)
            found[view] = sorted(rows, key=repr)
        return found
