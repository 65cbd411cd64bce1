"""Fixtures that drive the real binary. $BENCHDB_BUILD names the build folder."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from report_page import browser, page  # noqa: F401
from repositories import Repository

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BENCHDB_BUILD", ROOT / "build" / "test")).resolve()
BINARY = BUILD / "benchdb"
SANITIZED = "BENCHDB_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
# A verdict on real times or samples has an error rate, and a test of one inherits it. A browser has races of its own.
LIVE = {"ab", "backfill", "background_work", "counters", "everyday_output", "fair_setup", "hidden_failures",
        "memory_and_disk", "profile_comparing", "profile_report", "profile_sampling", "report", "report_charts",
        "report_comparison", "report_events", "report_overview", "report_standing", "rerun", "revisions", "right_files",
        "rows_agree", "run", "suite_rounds", "taking_turns", "together", "valgrind"}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem.removeprefix("test_") in LIVE:
            item.add_marker(pytest.mark.flaky(reruns=2))


def workload(name):
    """The path of a program built from tests/workloads."""
    return str(BUILD / "workloads" / name)


class Benchdb:
    """benchdb in a folder of its own, with its own database."""

    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "benchdb.db"
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(("BENCHDB_", "GIT_"))}
        # A sanitizer's default exit status, 1, would pass for a tripped gate.
        self.env.update(BENCHDB_DB=str(self.db), ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99", TZ="UTC")
        self.env["XDG_CACHE_HOME"] = f"{folder}.cache"  # beside the folder, whose content some tests check
        self.env["BENCHDB_LOCK"] = "off"  # no test is timed, so none need wait for another

    def start(self, *args, env=None, **options):
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([BINARY, *map(str, args)], env={**self.env, **(env or {})}, **options)

    def __call__(self, *args, status=0, input="", timeout=120, **options):
        """Runs to the end and checks the exit status, unless that is None."""
        with self.start(*args, stdin=subprocess.PIPE, **options) as process:
            try:
                stdout, stderr = process.communicate(input, timeout)
            finally:
                process.kill()
        assert status in (None, process.returncode), f"exit {process.returncode}\n{stdout}\n{stderr}"
        return subprocess.CompletedProcess(args, process.returncode, stdout, stderr)

    def json(self, command, *args, **options):
        def refuse(constant):
            raise AssertionError(f"{constant} is not JSON")

        return json.loads(self(command, "--format", "json", *args, **options).stdout, parse_constant=refuse)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.db, timeout=60)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    def value(self, statement, *parameters):
        ((value,),) = self.sql(statement, *parameters)
        return value

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def assert_intact(self):
        assert self.sql("PRAGMA integrity_check") == [("ok",)]
        assert self.sql("PRAGMA foreign_key_check") == []


@pytest.fixture
def benchdb(tmp_path):
    return Benchdb(tmp_path)


@pytest.fixture
def repository(benchdb):
    (benchdb.folder / "tmp").mkdir()
    benchdb.env["TMPDIR"] = str(benchdb.folder / "tmp")
    return Repository(benchdb, "repository")
