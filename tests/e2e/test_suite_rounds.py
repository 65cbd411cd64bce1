"""A suite as one comparison. Each benchmark reports its own cost, so nothing is timed."""

import pytest
import yaml


def cost(value):
    return f"echo metric cost {value} s >&$BENCHDB_FD"


def write_suite(folder, **benchmarks):
    suite = {"defaults": {"shell": True, "metric": "cost", "events": "cs", "threshold": 2}, "benchmarks": benchmarks}
    (folder / "benchdb.yaml").write_text(yaml.safe_dump(suite, sort_keys=False))


@pytest.fixture
def gate(benchdb, repository):
    repository.commit(100), repository.commit(110, new="BenchmarkNew 100 5 ns/op")

    def gate(*words, status=0, **benchmarks):
        write_suite(repository.path, **benchmarks)
        return benchdb("ab", "--revs", "HEAD~1,HEAD", *words, cwd=repository.path, status=status)

    return gate


def verdicts(benchdb):
    return dict(benchdb.sql("SELECT benchmark, verdict FROM comparisons WHERE decides"))


def counts(benchdb, purpose=0):
    return dict(benchdb.sql("SELECT name, count(*) FROM execution JOIN benchmark ON benchmark.id = benchmark_id WHERE "
                            "run_id = (SELECT max(id) FROM run) AND state = 'complete' AND purpose = ? GROUP BY name",
                            purpose))


def test_the_rounds_go_to_the_benchmark_that_is_unclear(benchdb, gate):
    late = "echo >> seen; n=$(wc -l < seen); " + cost("$((100 + (n < 30 && $(cat cost) > 100) * (n % 2 * 40 - 20)))")
    gate("--max-time", "100s", steady=cost(5), slower=cost("$(cat cost)"), late=late)
    assert verdicts(benchdb) == {"steady": "same", "slower": "worse", "late": "same"}
    rounds = counts(benchdb)
    assert rounds["slower"] <= 20 and rounds["steady"] == 40 < rounds["late"]
    again = benchdb("compare", 1, 2, "--fail-on", "worse", status=1)
    assert "slower" in again.stdout


FAILURES = [{"command": "false"}, {"command": "no-such-program", "shell": False}, {"command": "true", "setup": "false"},
            {"command": "true", "prepare": "false"}, {"command": "sleep 60", "timeout": "50ms"},
            {"command": "echo no results", "read-output": True}, {"command": "true", "cleanup": "false"}]


@pytest.mark.parametrize("failing", FAILURES, ids=str)
def test_one_failure_stops_no_other_benchmark(benchdb, failing):
    write_suite(benchdb.folder, first=cost(1), broken=failing, last=cost(2))
    done = benchdb("run", status=3)
    assert "broken: " in done.stderr and "last" in done.stdout
    assert (counts(benchdb)["first"], counts(benchdb)["last"]) == (3, 3)
    assert benchdb.sql("SELECT benchmark FROM caveats WHERE kind = 'workload_failed'") == [("broken",)]
    benchdb("run", "--only", "broken", status=3)


@pytest.mark.parametrize("command", ["test ! -e new", "test ! -e ran -o -e new && touch ran"])
def test_a_failure_beside_a_verdict_gives_status_3(benchdb, gate, command):
    done = gate("-r", 10, "--fail-on", "worse", status=3, broken=f"{command} && {cost(1)}", slower=cost("$(cat cost)"))
    assert verdicts(benchdb)["slower"] == "worse" and "broken: " in done.stderr


@pytest.mark.parametrize("new", [{"command": f"test -e new && {cost(1)}"}, {"command": cost(1), "setup": "test -e new"},
                                 {"command": "cat new || true", "read-output": True, "metric": "", "warmup": 1}],
                         ids=str)
def test_what_only_the_candidate_can_run_is_new(benchdb, gate, new):
    done = gate("--fail-on", "worse,inconclusive", old=cost(1), fresh=new)
    assert verdicts(benchdb) == {"old": "same"} and "new_benchmark" in done.stdout


def test_nothing_but_new_benchmarks_is_no_pass(gate):
    assert "nothing was compared" in gate("--fail-on", "worse", status=1, fresh=f"test -e new && {cost(1)}").stderr


def test_each_benchmark_runs_under_its_own_setup(benchdb, gate):
    def reads(value):
        return {"command": f"grep -qx {value} shared && {cost(value)}", "cleanup": "rm shared",
                "setup": f"test ! -e shared && echo {value} > shared && echo {value} >> setups"}

    gate(one=reads(1), two=reads(2))
    assert verdicts(benchdb) == {"one": "same", "two": "same"}
    write_suite(benchdb.folder, one=reads(1), same=reads(1), two=reads(2))
    benchdb("run", "-w", 1)
    assert (benchdb.folder / "setups").read_text() == "1\n2\n"


def test_a_benchmark_may_have_its_own_repetitions(benchdb, gate):
    benchmarks = {"few": {"command": cost(1), "repetitions": 2}, "many": {"command": cost(1), "repetitions": 50}}
    gate(**benchmarks, free=cost(1))
    assert counts(benchdb) == {"few": 2, "many": 50, "free": 40}
    write_suite(benchdb.folder, **benchmarks, free=cost(1))
    assert len(benchdb.json("run", "--dry-run")) == 55
    benchdb("run")
    assert counts(benchdb) == {"few": 2, "many": 50, "free": 3}
    benchdb("run", "-r", 4)
    assert counts(benchdb) == {"few": 4, "many": 4, "free": 4}
    write_suite(benchdb.folder, **benchmarks)
    benchdb("run", "--for", "1h")
    assert counts(benchdb) == {"few": 2, "many": 50}


def test_a_harness_may_be_judged_on_what_only_its_process_has(benchdb, gate):
    harness = {"command": "echo BenchmarkSort 100 5 ns/op; " + cost("$(cat cost)"), "read-output": True}
    gate("-r", 10, "--fail-on", "worse", status=1, harness=harness, other=cost(1))
    assert verdicts(benchdb)["harness"] == "worse"


def test_only_what_changed_is_profiled(benchdb, gate):
    gate("--profile", "--max-time", "2s", steady=cost(5), slower=cost("$(cat cost)"))
    assert list(counts(benchdb, purpose=2)) == ["slower"]
