"""Secrets reach neither the file nor anything that is printed, and `rm` leaves no trace."""

import json
import sqlite3
from contextlib import closing

import pytest

SECRET = "Zq7hunter"  # every secret here contains it


def stored_bytes(benchdb):
    return b"".join(path.read_bytes() for path in benchdb.folder.glob("benchdb.db*"))


def assert_not_stored(benchdb, text=SECRET):
    assert text.encode() not in stored_bytes(benchdb)


def assert_not_printed(result):
    assert SECRET not in result.stdout + result.stderr


def test_a_command_gets_its_secrets_and_the_file_does_not(benchdb):
    benchdb.write("bench", '#!/bin/sh\necho "$API_TOKEN $*" > got\n').chmod(0o755)
    words = [f"API_TOKEN={SECRET}1", "./bench", f"--password=a {SECRET}2", f"postgres://u:{SECRET}3@h", "--key-size=16"]
    fixtures = ["--setup", f"true --token {SECRET}4", "--prepare", f"DB_PASS={SECRET}5 true"]
    assert_not_printed(benchdb("run", *fixtures, "--tag", f"api_key={SECRET}6", "--", *words))
    assert (benchdb.folder / "got").read_text().count(SECRET) == 3
    assert_not_stored(benchdb)
    assert benchdb.sql("SELECT DISTINCT benchmark FROM stats") == [
        ("API_TOKEN=*** ./bench '--password=***' postgres://u:***@h --key-size=16",)
    ]


def test_a_comparison_holds_no_secret(benchdb):
    sides = [f"true --password={SECRET}{side}" for side in "ab"]
    assert_not_printed(benchdb("ab", "-r", 6, "--format", "markdown", *sides))
    assert_not_printed(benchdb("compare", 1, 2))
    assert benchdb.value("SELECT count(*) FROM comparison") > 0
    assert_not_stored(benchdb)


@pytest.mark.parametrize(
    "script",
    [
        'echo "refused $CI_TOKEN" >&2',
        'echo "refused ${DATABASE_URL#*u:}" >&2',
        'echo "refused $GIVEN_SECRET" >&2',
        'printf "%s%2030s\\n" "$CI_TOKEN" refused >&2',
        'printf "password=%0600d' + SECRET[:3] + '""' + SECRET[3:] + '%2030s\\n" 0 refused >&2',
    ],
)
def test_what_a_failing_workload_prints_is_masked(benchdb, script):
    benchdb.write("bench", f"#!/bin/sh\n{script}\nexit 1\n").chmod(0o755)
    env = {"CI_TOKEN": f"0123456789{SECRET}1", "DATABASE_URL": f"postgres://u:{SECRET}2@h"}
    result = benchdb("run", "--", f"GIVEN_SECRET={SECRET}3", "./bench", env=env, status=3)
    assert "refused" in result.stderr
    assert_not_printed(result)
    assert_not_stored(benchdb)


def test_a_secret_where_a_long_command_is_cut(benchdb):
    benchdb("run", "--", "false", "x" * 275, f"db://u:{SECRET}0123456789@h", status=3)
    assert_not_stored(benchdb)


def test_commands_that_differ_only_in_a_secret_stay_apart(benchdb):
    benchdb("run", "-r", 2, "--param", f"p={SECRET}1,{SECRET}2", "--", "true", "--password={p}")
    results = [{"command": f"b --token {SECRET}{n}", "times": [n, n], "mean": n, "stddev": 0} for n in (1, 2)]
    benchdb("import", benchdb.write("hyperfine.json", json.dumps({"results": results})))
    assert benchdb.sql("SELECT benchmark, n FROM stats WHERE metric = 'wall-time' ORDER BY 1") == [
        ("b --token ***", 2),
        ("b --token *** #2", 2),
        ("true --password=***", 2),
        ("true --password=*** #2", 2),
    ]
    assert_not_stored(benchdb)


def test_a_new_token_continues_the_history(benchdb):
    for number in (1, 2):
        benchdb("run", "--", f"API_TOKEN={SECRET}{number}", "true")
    assert benchdb.sql("SELECT name FROM benchmark") == [("API_TOKEN=*** true",)]


def test_an_imported_perf_command_is_masked(benchdb):
    text = (
        f" Performance counter stats for './b --password={SECRET}':\n\n"
        "               100      page-faults\n\n       0.500000000 seconds time elapsed\n"
    )
    benchdb("import", benchdb.write("perf.txt", text))
    assert_not_stored(benchdb)


def test_what_an_older_file_holds_is_masked_when_printed(benchdb):
    for _ in range(2):
        benchdb("run", "--param", "n=1,2", "--tag", "api_token=x", "--setup", "true", "--", "true", "{n}")
    benchdb("compare", 1, 2)
    long = "a-long-name-" * 6
    benchdb.sql(f"UPDATE benchmark SET name = '{long} db://u:{SECRET}' || id || '@h'")
    benchdb.sql(f"UPDATE run SET command = 'b --password={SECRET}' || id")
    benchdb.sql(f"UPDATE tag SET value = '{SECRET}' || run_id")
    benchdb.sql(f"UPDATE host_fact SET value = 'b db://u:{SECRET}' || run_id || '{long}@h' WHERE key = 'setup'")
    benchdb.sql(f"INSERT INTO caveat (run_id, kind, message) VALUES (1, 'workload_failed', 'API_TOKEN={SECRET}')")
    benchdb.sql(f"UPDATE comparison SET summary = 'b --password={SECRET} is the same'")
    views = ["runs", "stats", "tags", "host_facts", "caveats", "comparisons", "summary"]
    commands = [["list"], ["show", 1], ["compare", 1, 2], ["history"], ["changes"], *(["export", v] for v in views)]
    for command in commands:
        for form in ("text", "markdown", "json", "csv"):
            assert_not_printed(benchdb(*command, "--format", form))
    benchdb("report", "-o", "out.html")
    benchdb("export", "artifacts", 1, "-o", "out")
    for path in [benchdb.folder / "out.html", *(benchdb.folder / "out").rglob("*.*")]:
        assert SECRET not in path.read_text()
    assert len({row["benchmark"] for row in benchdb.json("export", "stats")}) == 2
    assert SECRET in benchdb.value("SELECT command FROM runs WHERE run_id = 1")


def import_doomed_run(benchdb):
    rows = "".join(f"doomed-{i % 50},doomed-metric,{i}\n" for i in range(20000))
    path = benchdb.write("in.csv", "benchmark,metric,value\n" + rows)
    benchdb("import", "--machine", "doomed-host", "--label", "doomed", "--tag", "doomed=yes", path)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_rm_leaves_nothing_and_gives_the_space_back(benchdb, journal):
    benchdb("run", "--name", "old", "--", "true")
    benchdb("rename", "benchmark", "old", "kept")
    size = len(stored_bytes(benchdb))
    with closing(sqlite3.connect(benchdb.db)) as idle:  # keeps the WAL in place
        idle.execute(f"PRAGMA journal_mode = {journal}").fetchall()
        idle.execute("SELECT * FROM run").fetchall()
        import_doomed_run(benchdb)
        benchdb("rename", "benchmark", "doomed-1", "doomed-renamed")
        benchdb("rename", "machine", "doomed-host", "doomed-machine")
        benchdb("run", "--name", "doomed-too", "--", "true")
        benchdb("compare", 1, 3)
        assert "compacted" not in benchdb("rm", 2, 3).stderr
        assert_not_stored(benchdb, "doomed")
        assert benchdb.db.stat().st_size <= size
    assert benchdb.sql("SELECT old_name FROM former_name") == [("old",)]
    benchdb.assert_intact()


def test_rm_beside_a_reader_removes_and_says_what_is_left(benchdb):
    import_doomed_run(benchdb)
    benchdb("run", "--", "true")
    benchdb.sql("PRAGMA journal_mode = WAL")
    with closing(sqlite3.connect(benchdb.db, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM run").fetchall()
        assert "another program is using" in benchdb("rm", 1).stderr
    assert benchdb.sql("SELECT id FROM run") == [(2,)]
    benchdb("rm", 2)
    assert_not_stored(benchdb, "doomed")
