"""benchdb.yaml: its keys, its faults, and the commands that use it."""

import json

import pytest
import yaml
from conftest import ROOT

COST = "echo metric cost $(cat %s) s >&$BENCHDB_FD"


def recipes(benchdb):
    rows = benchdb.sql("SELECT benchmark, recipe FROM benchmarks WHERE kind = 'process' "
                       "AND run_id = (SELECT max(id) FROM run)")
    return {name: json.loads(recipe) for name, recipe in rows}


SUITE = """
build: echo built >> log
defaults: {warmup: 1, threshold: 2%, param: {unused: 1, word: shared}, tag: {team: a, os: b}}
benchmarks:
  scan: &scan
    command: echo {level} {word}
    param: {level: [no, 1.10, ""]}
    warmup: 2
    ignore-failure: yes
  merged: {<<: *scan, param: {level: 7}, threshold: 5, metric: max-rss, ignore-failure: false}
  words: {command: [echo, a b, "*"]}
  short: true
"""


def test_keys_are_options_and_values_stay_as_written(benchdb):
    benchdb.write("benchdb.yaml", SUITE)
    benchdb("run")
    found = recipes(benchdb)
    assert {name: recipe["words"] for name, recipe in found.items()} == {
        "scan/word=shared/level=no": ["echo", "no", "shared"],
        "scan/word=shared/level=1.10": ["echo", "1.10", "shared"],
        "scan/word=shared/level=": ["echo", "", "shared"],
        "merged/word=shared/level=7": ["echo", "7", "shared"], "words": ["echo", "a b", "*"], "short": ["true"]}
    keys = "warmup", "threshold", "metric", "ignore-failure"
    assert [found["scan/word=shared/level=no"].get(key) for key in keys] == [2, 0.02, None, True]
    assert [found["merged/word=shared/level=7"].get(key) for key in keys] == [2, 0.05, "max-rss", None]
    assert [found["short"].get(key) for key in keys] == [1, 0.02, None, None]
    assert (benchdb.folder / "log").read_text() == "built\n"


def test_the_command_line_wins(benchdb):
    benchdb.write("benchdb.yaml", SUITE)
    benchdb("run", "-w0", "--param", "word=mine", "--tag", "os=c", "--build", "true",
            "--only", "*/level=7", "--only", "sh*")
    assert {name: recipe.get("warmup") for name, recipe in recipes(benchdb).items()} == {
        "merged/word=mine/level=7": None, "short": None}
    assert benchdb.sql("SELECT key, value FROM tag ORDER BY key") == [("os", "c"), ("team", "a")]
    assert not (benchdb.folder / "log").exists()
    assert "did you mean short?" in benchdb("run", "--only", "shrot", status=2).stderr
    assert "no benchmark has {x}" in benchdb("run", "--param", "x=1", status=2).stderr
    assert "takes the place of the command" in benchdb("run", "--only", "short", "true", status=2).stderr


BOMB = "a0: &a0 xxxxxxxxxx\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1},' * 9}]\n" for i in range(1, 20))
ONE = "benchmarks:\n  a:\n    command: 'true'\n"
FAULTS = [
    (ONE + "    warmpu: 1", "line 5: unknown key 'warmpu' (did you mean warmup?)"),
    (ONE + "defualts: {}", "line 5: unknown key 'defualts' (did you mean defaults?)"),
    ("benchmark:\n  a: b", "line 2: unknown key 'benchmark' (did you mean benchmarks?)"),
    (ONE + "    command: x", "line 5: the key 'command' is repeated from line 4"),
    (ONE + "  a: x", "line 5: the key 'a' is repeated from line 3"),
    (ONE + "    warmup: many", "line 5: --warmup takes a whole number"),
    (ONE + "    warmup: [1]", "line 5: warmup takes a single value, not a list"),
    (ONE + "    shell: maybe", "line 5: shell takes true or false"),
    (ONE + "    threshold: 0", "line 5: a benchmark's own threshold is above 0"),
    (ONE + "    machine: x", "line 5: machine holds for the whole suite"),
    (ONE + "    param: {n: [1, 2]}", "line 5: a parameter changes nothing: put {n}"),
    (ONE + "    param: {n: ['1,2']}", "line 5: a value of n cannot hold a comma"),
    (ONE + "  b: {warmup: 1}", "line 5: the benchmark 'b' has no command"),
    (ONE + "  b: ls | wc", "line 5: '|' in the command"),
    (ONE + "  b: ! grep x", "line 5: YAML takes '!' for a tag"),
    (ONE + '  b: "a\\0b"', "line 5: a value holds a NUL"),
    (ONE + "  b: *nowhere", "line 5: unknown anchor 'nowhere'"),
    (ONE + "  b: &b [*b]", "line 5: unknown anchor 'b'"),
    (ONE + "  b: echo a: b", "line 5: bad YAML at column 12"),
    (ONE + "\tb: x", "line 5: bad YAML at column 1"),
    (ONE + "  b: caf\udce9 x", "line 5: invalid trailing UTF-8"),
    (ONE + "---\n" + ONE, "line 6: a second document"),
    ("benchmarks: [a]", "line 2: benchmarks takes a map"),
    ("", "has no benchmarks"),
    ("x: " + "[" * 500000, "line 2: the nesting is over the limit of 32 levels"),
    (BOMB, "aliases expanded the file is over the limit of 1 MiB"),
    (ONE + "#" * 2**20, "is over the limit of 1 MiB"),
]


@pytest.mark.parametrize("text, message", FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_named_before_anything_is_built(benchdb, text, message):
    benchdb.write("benchdb.yaml", ("build: touch built\n" + text).encode(errors="surrogateescape"))
    assert message in benchdb("run", "--warmup", 0, status=2).stderr
    assert [path.name for path in benchdb.folder.iterdir()] == ["benchdb.yaml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same(benchdb, encoding):
    benchdb.write("benchdb.yaml", "benchmarks:\r\n  größe:\r\n    command: |\r\n      echo é\r\n".encode(encoding))
    benchdb("run")
    assert recipes(benchdb)["größe"]["words"] == ["echo", "é"]


def test_paths_are_relative_to_the_file_but_those_of_the_command_line_are_not(benchdb):
    benchdb.write("sub/data", "x")
    benchdb.write("sub/s.yaml", "benchmarks: {a: {command: cmp - data, input: data}}")
    benchdb.write("mine", "x")
    benchdb("run", "--suite", "sub/s.yaml", "--db", "benchdb.db")
    benchdb("run", "--suite", "sub/s.yaml", "--db", "benchdb.db", "--input", "mine")
    assert benchdb.value("SELECT count(*) FROM run WHERE state = 'complete'") == 2


def test_a_case_keeps_its_name_whatever_other_harnesses_have(benchdb):
    benchdb.write("benchdb.yaml", "defaults: {read-output: true}\nbenchmarks: {one: cat one, two: cat two}")
    benchdb.write("two", "BenchmarkSort 100 5 ns/op\n")
    for case in "Sort", "Other":
        benchdb.write("one", f"Benchmark{case} 100 7 ns/op\n")
        benchdb("run")
    rows = benchdb.sql("SELECT benchmark FROM benchmarks WHERE kind = 'case' ORDER BY run_id, benchmark")
    assert [name.replace("Benchmark", "") for name, in rows] == ["one/Sort", "two/Sort", "one/Other", "two/Sort"]


def two_costs(repository):
    suite = {"build": 'cp cost built && echo >> "$BENCHDB_SOURCE/../builds"', "repetitions": 3,
             "defaults": {"shell": True, "metric": "cost", "events": "cs"},
             "benchmarks": {"tight": {"command": COST % "built", "threshold": "2%"},
                            "loose": {"command": COST % "built", "threshold": "50%"},
                            "fed": {"command": COST % "-", "setup": "echo 5 > made", "input": "made"}}}
    (repository.path / "benchdb.yaml").write_text(yaml.safe_dump(suite, sort_keys=False))
    (repository.path / ".git/info/exclude").write_text("benchdb.yaml\n")
    (repository.path / "deep").mkdir()


def test_revisions_are_built_once_and_judged_by_each_benchmarks_own_keys(benchdb, repository):
    two_costs(repository)
    repository.commit(100), repository.commit(110)
    gate = "ab", "--revs", "HEAD~1,HEAD", "--fail-on", "worse"
    benchdb(*gate, cwd=repository.path / "deep", status=1)
    assert benchdb.sql("SELECT benchmark, verdict FROM comparisons WHERE metric = 'cost' ORDER BY benchmark") == [
        ("fed", "same"), ("loose", "same"), ("tight", "worse")]
    assert (benchdb.folder / "builds").read_text() == "\n\n"
    benchdb(*gate, "--threshold", 20, cwd=repository.path)
    outside = (repository.path / "benchdb.yaml").rename(benchdb.folder / "outside.yaml")
    benchdb(*gate, "--suite", outside, "--only", "loose", cwd=repository.path)


def test_bisect_follows_the_benchmark_that_got_worse(benchdb, repository):
    two_costs(repository)
    commits = [repository.commit(cost) for cost in (100, 100, 100, 110, 110)]
    found = benchdb.json("bisect", commits[0], "HEAD", cwd=repository.path)
    assert (found["commit"], found["benchmark"]) == (commits[3], "tight")
    assert list(recipes(benchdb)) == ["tight"]


def test_init_writes_a_suite_that_runs_and_overwrites_nothing(benchdb, repository):
    assert "`benchdb init` writes one" in benchdb("run", cwd=repository.path, status=2).stderr
    repository.git("checkout", "-qb", "trunk,#1")
    benchdb("init", "--action", "us/benchdb@v2", cwd=repository.path)
    benchdb("run", cwd=repository.path)
    assert sorted(recipes(benchdb)) == ["example/level=1", "example/level=9"]
    workflow = yaml.load((repository.path / ".github/workflows/benchdb.yml").read_text(), yaml.BaseLoader)
    assert workflow["on"]["push"]["branches"] == ["trunk,#1"]
    assert workflow["jobs"]["benchmarks"]["steps"][-1]["uses"] == "us/benchdb@v2"
    (repository.path / "benchdb.yaml").write_text("mine")
    assert "stays as it is" in benchdb("init", cwd=repository.path).stdout
    assert (repository.path / "benchdb.yaml").read_text() == "mine"


def test_the_manuals_example_is_a_suite(benchdb):
    benchdb.write("benchdb.yaml", (ROOT / "docs/suites.md").read_text().split("```")[1].removeprefix("yaml"))
    assert {row["benchmark"] for row in benchdb.json("run", "--dry-run")} == {
        "compress/level=1", "compress/level=9", "decompress", "micro"}
