"""The scripts of the GitHub Action, against a bare repository and a mock of the comment API on loopback."""
import json
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from conftest import BINARY, ROOT
from repositories import Repository

pytestmark = pytest.mark.skipif(not (shutil.which("jq") and shutil.which("curl")), reason="needs jq and curl")

# A harness, since the gate leaves out the times of the process around one: no verdict here depends on the machine.
SUITE = """build: cp cost built
repetitions: 3
events: cs
benchmarks:
  job:
    command: [sh, -c, 'echo BenchmarkCost 1 $(cat built) B/op']
    read-output: true
"""
BOT, STRANGER = {"type": "Bot", "login": "github-actions[bot]"}, {"type": "User", "login": "stranger"}
MARKER = "<!-- benchdb: benchdb -->"


class Api(BaseHTTPRequestHandler):
    def answer(self):
        state, address = self.server, urlsplit(self.path)
        query = {key: value for key, (value,) in parse_qs(address.query).items()}
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}").get("body", "")
        status, reply = 200, {}
        if self.headers["Authorization"] != "Bearer writer" or address.path == "/user":
            status = 403
        elif len(body) > 65536:
            status = 422
        elif address.path == "/repos/o/r/pulls":
            reply = [{"number": 7, "head": {"sha": "measured"}}] if query["head"] == "fork:a&b" else []
        elif (self.command, address.path) == ("GET", "/repos/o/r/issues/7/comments"):
            reply = state.comments[100 * (int(query["page"]) - 1):][:100]
        elif (self.command, address.path) == ("POST", "/repos/o/r/issues/7/comments"):
            state.comments.append({"id": len(state.comments), "user": BOT, "body": body})
        elif self.command == "PATCH" and (found := re.fullmatch(r"/repos/o/r/issues/comments/(\d+)", address.path)):
            state.comments[int(found[1])]["body"] = body
        else:
            status = 404
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *ignored):
        pass


class Hub:
    """A project, its remote, and a fresh shallow checkout for each job."""

    def __init__(self, benchdb, api):
        self.benchdb, self.api, self.jobs = benchdb, api, 0
        self.project = Repository(benchdb, "project")
        self.remote = benchdb.folder / "remote.git"
        self.project.commit(100, **{"benchdb.yaml": SUITE})
        self.project.git("tag", "v1.0")
        self.project.git("clone", "-q", "--bare", ".", str(self.remote))

    def start_job(self, name, event, branch="main", token="writer"):
        self.jobs += 1
        self.folder = self.benchdb.folder / f"job{self.jobs}"
        self.project.git("push", "-q", "--all", str(self.remote))
        self.project.git("clone", "-q", "--depth=1", "-b", branch, f"file://{self.remote}", str(self.folder / "work"))
        (self.folder / "event").write_text(json.dumps(event))
        self.summary = self.folder / "results/summary.md"
        self.env = {**self.benchdb.env, "BENCHDB": str(BINARY), "BENCHDB_RESULTS": str(self.folder / "results"),
                    "BENCHDB_TOKEN": token, "GITHUB_EVENT_NAME": name, "GITHUB_BASE_REF": "main",
                    "GITHUB_HEAD_REF": branch, "GITHUB_REPOSITORY": "o/r", "no_proxy": "127.0.0.1",
                    "GITHUB_API_URL": f"http://127.0.0.1:{self.api.server_port}",
                    "GITHUB_EVENT_PATH": str(self.folder / "event"), "GITHUB_OUTPUT": str(self.folder / "output"),
                    "GITHUB_STEP_SUMMARY": str(self.folder / "step")}

    def step(self, script, status=0):
        done = subprocess.run([ROOT / "action" / script], cwd=self.folder / "work", env=self.env, capture_output=True,
                              text=True, timeout=300)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def result(self):
        return (self.folder / "output").read_text().strip().removeprefix("result=")

    def pull_request(self, status, source="o/r", token="writer"):
        self.start_job("pull_request", {"pull_request": {"number": 7, "head": {"repo": {"full_name": source}}}},
                       "topic", token)
        self.step("github", status)
        return self.step("comment")

    def push(self, status):
        self.start_job("push", {})
        self.step("github", status)
        self.step("comment")
        return self.result()

    def comment_for_fork(self, text, commit="measured"):
        self.start_job("workflow_run", {"workflow_run": {
            "event": "pull_request", "head_sha": commit, "head_branch": "a&b",
            "head_repository": {"owner": {"login": "fork"}}}})
        self.summary.parent.mkdir()
        self.summary.write_bytes(text)

    def measured(self):
        self.benchdb("pull", self.remote, cwd=self.project.path)
        return sorted(commit for commit, in self.benchdb.sql("SELECT git_commit FROM runs WHERE state = 'complete'"))


@pytest.fixture
def hub(benchdb):
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as api:
        api.comments = []
        threading.Thread(target=api.serve_forever, args=[0.01]).start()
        yield Hub(benchdb, api)
        api.shutdown()


def test_a_pull_request_is_gated_and_keeps_one_comment(hub):
    hub.api.comments += [{"id": number, "user": STRANGER, "body": MARKER} for number in range(150)]
    hub.project.git("checkout", "-qb", "topic")
    hub.project.commit(150)
    hub.pull_request(status=1)
    body = hub.api.comments[150]["body"]
    assert hub.result() == "tripped" and "1.50x" in body.splitlines()[1]
    assert "main at v1.0" in body and "topic at v1.0-1-" in body
    assert (hub.folder / "results/report.html").exists() and "1.50x" in (hub.folder / "step").read_text()
    hub.project.commit(100)
    hub.pull_request(status=0)
    assert [comment["body"] for comment in hub.api.comments[:150]] == [MARKER] * 150
    assert len(hub.api.comments) == 151 and "The gate passed" in hub.api.comments[150]["body"]


def test_a_pull_request_that_does_not_build_fails_and_says_why(hub):
    hub.project.git("checkout", "-qb", "topic")
    hub.project.git("rm", "-q", "cost")
    hub.project.commit()
    hub.pull_request(status=3)
    assert hub.result() == "error" and "cannot stat" in hub.api.comments[0]["body"]


def test_a_fork_is_gated_and_gets_its_comment_from_the_second_workflow(hub):
    hub.project.git("checkout", "-qb", "topic")
    hub.project.commit(100)
    assert "warning" not in hub.pull_request(status=0, source="fork/r", token="reader")
    assert "warning" in hub.pull_request(status=0, token="reader") and hub.api.comments == []
    hub.comment_for_fork(b"older", commit="superseded")
    hub.step("comment")
    assert hub.api.comments == []
    hub.comment_for_fork(b"$(touch ran) \"@everyone\" \xff")
    hub.step("comment")
    assert hub.api.comments[0]["body"] == f"{MARKER}\n$(touch ran) \"@\u2060everyone\" \ufffd"
    hub.summary.unlink()
    hub.summary.symlink_to(hub.folder / "event")
    hub.step("comment")
    assert "workflow_run" not in hub.api.comments[0]["body"]


def test_a_comment_fits_with_two_thousand_regressions(hub):
    for size in 100, 150:
        rows = "".join(f"a/long/name/of/benchmark/number/{number},size,{size},bytes\n" for number in range(2000))
        hub.benchdb("import", "-", input="benchmark,metric,value,unit\n" + rows)
    for options in [], ["--all"]:
        hub.comment_for_fork(hub.benchdb("compare", 1, 2, "--format", "markdown", *options).stdout.encode())
        hub.step("comment")
        body = hub.api.comments[0]["body"]
        assert len(body) <= 65536 and "2000 worse" in body.splitlines()[1]


def test_the_main_branch_measures_every_commit_once_and_is_gated(hub):
    commits = [hub.project.git("rev-parse", "HEAD")]
    assert hub.push(status=0) == "unjudged"
    commits += [hub.project.commit(100) for _ in range(12)]
    assert hub.push(status=0) == hub.push(status=0) == "passed"
    assert hub.measured() == sorted(commits)
    hub.project.commit(200)
    assert hub.push(status=1) == "tripped" and "+100.0%" in (hub.folder / "step").read_text()
    assert (hub.folder / "results/report.html").exists() and hub.api.comments == []


def test_the_main_branch_fails_if_its_latest_commit_does_not_build(hub):
    for _ in range(7):
        hub.project.commit(100)
    hub.project.git("rm", "-q", "cost")
    hub.project.commit()
    assert hub.push(status=3) == "error" and len(hub.measured()) == 7


def test_an_event_that_would_run_a_fork_with_secrets_is_refused(hub):
    hub.start_job("pull_request_target", {})
    assert "pull_request_target" in hub.step("github", status=2) and not hub.summary.exists()
