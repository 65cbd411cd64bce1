"""push and pull, against a bare repository."""
import os
import random
import signal
import subprocess
import time

import pytest

from conftest import Benchdb
from repositories import Repository

REF = "refs/benchdb/runs"


class Clone(Benchdb):
    def __init__(self, hub, name, *options):
        hub.git("clone", "-q", *options, f"file://{hub.remote}", str(hub.benchdb.folder / name))
        super().__init__(hub.benchdb.folder / name)
        self.db = hub.benchdb.folder / f"{name}.db"
        self.env["BENCHDB_DB"] = str(self.db)

    def add(self, name, *options):
        self("import", *options, "-", input=f"benchmark,metric,value,unit\n{name},size,1,bytes\n")

    def counts(self, command, *args, **options):
        row, = self.json(command, *args, **options)
        return row["runs_added"], row["runs_known"]

    def names(self):
        return [name for name, in self.sql("SELECT benchmark FROM stats WHERE metric = 'size' ORDER BY run_id")]

    def git(self, *words, **options):
        return subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words], cwd=self.folder,
                              env=self.env, check=True, capture_output=True, **options).stdout

    def plant(self, path, content):
        self.git("fetch", "-q", "origin", REF)
        self.git("checkout", "-q", "FETCH_HEAD")
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_bytes(content)
        self.git("add", "-A")
        self.git("commit", "-qm", "plant")
        self.git("push", "-q", "origin", f"HEAD:{REF}")


@pytest.fixture
def hub(benchdb):
    hub = Repository(benchdb, "seed")
    hub.commit(1)
    hub.commit(2)
    hub.remote = benchdb.folder / "remote.git"
    hub.git("clone", "-q", "--bare", ".", str(hub.remote))
    return hub


def test_a_run_arrives_whole(hub):
    one, two = Clone(hub, "one"), Clone(hub, "two", "--depth=1")
    assert two.counts("pull") == (0, 0)
    one("run", "-r", 3, "--tag", "k=v", "--label", "x", "--param", "n=1,2", "--shell",
        "echo begin a >&$BENCHDB_FD; echo end a >&$BENCHDB_FD # {n}")
    one("ab", "-r", 3, "true", "sleep 0.01")
    one("run", "false", status=3)
    assert [one.counts("push"), one.counts("push"), two.counts("pull"), two.counts("pull")] == [(4, 0), (0, 4)] * 2
    two.assert_intact()
    for view in ["stats", "caveats", "tags", "benchmarks"]:
        assert sorted(one.sql(f"SELECT * FROM {view}"), key=str) == sorted(two.sql(f"SELECT * FROM {view}"), key=str)
    assert one.json("compare", 2, 3)["results"] == two.json("compare", 2, 3)["results"]
    two.add("back")
    assert two.counts("push") == (1, 4) and one.counts("pull") == (1, 4)


def test_only_the_refs_of_benchdb_change(hub):
    one, two = Clone(hub, "one"), Clone(hub, "two")

    def state(clone):
        refs = [line for line in clone.git("for-each-ref").splitlines() if b"refs/benchdb/fetched/" not in line]
        files = {path: path.read_bytes() for path in clone.folder.rglob("*")
                 if path.is_file() and not {"objects", "benchdb"} & set(path.relative_to(clone.folder).parts)}
        return refs, files
    for clone in one, two:
        clone.git("tag", "local")
        clone.git("config", "fetch.prune", "true")
        clone.git("config", "fetch.pruneTags", "true")
        clone.git("config", "push.followTags", "true")
        (clone.folder / "cost").write_text("edited")
    before = state(one), state(two)
    one.add("a")
    one("push")
    two("pull")
    assert (state(one), state(two)) == before
    assert [line.split()[-1] for line in hub.git("ls-remote", "--refs", str(hub.remote)).splitlines()] == [
        REF, "refs/heads/main"]


def test_a_file_tells_nothing_of_other_runs(hub):
    one = Clone(hub, "one")
    one.add("private-name", "--machine", "private-machine")
    one.add("public")
    assert one.counts("push", "--run", "@") == (1, 0)
    contents = subprocess.check_output(["git", "-C", hub.remote, "archive", REF])
    assert b"public" in contents and b"private" not in contents


def test_pulled_runs_come_in_time_order_and_follow_rm_and_rename(hub):
    one, two = Clone(hub, "one"), Clone(hub, "two")
    for day in (3, 1, 5, 2, 4):
        one.add(f"day{day}", "--time", f"2024-01-0{day}")
    one("push")
    two("pull")
    assert two.names() == [f"day{day}" for day in range(1, 6)]
    two("rm", 1)
    two("rename", "benchmark", "day2", "renamed")
    one.add("day2")
    one("push")
    one("rm", "@")
    assert one.counts("pull") == (0, 6) and two.counts("pull") == (1, 5)
    assert two.names() == ["renamed", "day3", "day4", "day5", "renamed"]


@pytest.mark.parametrize("kind, cause", [
    ("text", "not a benchdb file"), ("empty", "not a benchdb file"), ("cut", "damaged"),
    ("renamed", "not that one run"), ("newer", "upgrade benchdb")])
def test_a_bad_file_is_named_and_the_rest_arrive(hub, kind, cause):
    one, two = Clone(hub, "one"), Clone(hub, "two")
    for name in "abc":
        one.add(name)
    one("push")
    uuid = one.value("SELECT uuid FROM run WHERE id = 1")
    good = subprocess.check_output(["git", "-C", hub.remote, "show", f"{REF}:{uuid[:2]}/{uuid}.db"])
    content = {"text": b"hello" * 500, "empty": b"", "cut": good[:5000], "renamed": good,
               "newer": good[:60] + (99).to_bytes(4, "big") + good[64:]}[kind]
    one.plant("00/00000000-0000-4000-8000-000000000000.db", content)
    one.plant("README", b"not a run")
    stderr = two("pull", status=2).stderr
    assert "00/00000000-" in stderr and cause in stderr and two.names() == list("abc")
    two.assert_intact()


def test_a_refusal_is_reported_and_the_push_can_be_repeated(hub):
    one = Clone(hub, "one")
    one.add("a")
    hook = hub.remote / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\necho not today >&2; exit 1\n")
    hook.chmod(0o755)
    assert "not today" in one("push", status=2).stderr
    hook.unlink()
    assert one.counts("push") == (1, 0)
    assert "nowhere" in one("pull", "nowhere", status=2).stderr
    one("pull", "--", "--upload-pack=touch ran", status=2)
    assert not (one.folder / "ran").exists()


def test_outside_a_repository_no_database_is_made(benchdb):
    assert "not a git repository" in benchdb("pull", status=2).stderr and not benchdb.db.exists()


def test_sixteen_push_at_once_and_some_are_killed(hub):
    clones = [Clone(hub, f"c{number}") for number in range(16)]
    for number, clone in enumerate(clones):
        clone.add(f"b{number}")
    pushes = [clone.start("push") for clone in clones]
    for push in pushes[::4]:
        time.sleep(random.uniform(0, 0.3))
        os.kill(push.pid, signal.SIGKILL)
    for push in pushes:
        push.communicate()
    reported = {f"b{number}" for number, push in enumerate(pushes) if push.returncode == 0}
    reader = Clone(hub, "reader")
    reader("pull")
    assert len(reported) >= 12 and reported <= set(reader.names())
    for clone in clones[::4]:
        clone("push")
    reader("pull")
    assert sorted(reader.names()) == sorted(f"b{number}" for number in range(16))
