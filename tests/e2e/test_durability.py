"""Nothing is lost: to a kill, to other writers and readers, or to a full disk."""

import os
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from conftest import BINARY
from stored import contents, import_values

KILLS_EACH = 40
FIRST_RUN = "SELECT * FROM samples JOIN stats USING (run_id, benchmark, metric) WHERE run_id = 1"


def big_table(benchdb):
    rows = "".join(f"big{row % 7},{row + 1}\n" for row in range(30000))
    return benchdb.write("big.csv", "benchmark,value\n" + rows)


def kill_at_random_moments(benchdb, start, check):
    """Starts each trial from the same file. The moments span what an undisturbed trial takes."""
    pristine = benchdb.db.read_bytes()
    first = benchdb.sql(FIRST_RUN)
    began = time.monotonic()
    with start() as process:
        assert process.wait() == 0
    span = time.monotonic() - began
    moments, killed = random.Random(1), 0
    for _ in range(KILLS_EACH):
        benchdb.db.write_bytes(pristine)
        with start() as process:
            time.sleep(moments.uniform(0, span))
            process.kill()
        killed += process.returncode == -signal.SIGKILL
        benchdb.assert_intact()
        assert benchdb.sql(FIRST_RUN) == first
        check()
        # A journal that was not yet valid is left behind, and belongs to this trial's file.
        benchdb.db.with_name("benchdb.db-journal").unlink(missing_ok=True)
    assert killed > 0


@pytest.mark.parametrize("command", ["import", "merge", "rm"])
def test_a_killed_change_is_whole_or_absent(benchdb, command):
    import_values(benchdb, 1, 2, 3)
    table = big_table(benchdb)
    benchdb("import", "--db", "benchdb.db" if command == "rm" else "other.db", table)

    def check():
        counts = benchdb.sql("SELECT count(*), (SELECT count(*) FROM sample), (SELECT sum(n) FROM stats) FROM runs")
        assert counts in ([(1, 3, 3)], [(2, 30003, 30003)])

    operand = {"import": table, "merge": "other.db", "rm": "2"}[command]
    kill_at_random_moments(benchdb, lambda: benchdb.start(command, operand), check)


def test_a_killed_run_becomes_interrupted(benchdb):
    import_values(benchdb, 1, 2, 3)

    def check():
        benchdb("label", "1", "next-writer")
        for state, finished, merged in benchdb.sql(
            "SELECT state, (SELECT count(*) FROM executions WHERE run_id = 2 AND state = 'complete'),"
            " (SELECT total(n) FROM stats WHERE run_id = 2 AND metric = 'wall-time') FROM runs WHERE run_id = 2"
        ):
            assert state in ("interrupted", "complete") and finished == merged

    kill_at_random_moments(benchdb, lambda: benchdb.start("run", "-r", "60", "true"), check)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_run_killed_late_keeps_its_finished_executions_and_a_live_one_is_left_alone(benchdb):
    log = benchdb.write("log", "")
    with benchdb.start("run", "-r", "1000", "--shell", "echo $$ >> log; sleep 0.1") as process:
        wait_until(lambda: len(log.read_text().split()) >= 25)
        import_values(benchdb, 1)
        assert "still running" in benchdb("rm", "1", status=2).stderr
        process.kill()
    wait_until(lambda: subprocess.run(["pgrep", "--runstates", "DRS", "-g", log.read_text().split()[-1]]).returncode)
    import_values(benchdb, 2)
    assert benchdb.value("SELECT state FROM runs WHERE run_id = 1") == "interrupted"
    kept = benchdb.value("SELECT n FROM stats WHERE run_id = 1 AND metric = 'wall-time'")
    assert kept >= len(log.read_text().split()) - 12


def test_sixteen_writers_start_at_once_beside_readers(benchdb):
    writers = [benchdb.start("run", "--label", f"w{number}", "true") for number in range(16)]
    while any(writer.poll() is None for writer in writers):
        reader = benchdb("list", status=None)
        assert reader.returncode == 0 or "no database at" in reader.stderr
    assert [(writer.communicate()[1], writer.returncode)[1] for writer in writers] == [0] * 16
    assert benchdb.value("SELECT count(DISTINCT label) FROM history WHERE metric = 'wall-time' AND n = 3") == 16
    benchdb.assert_intact()


def test_a_long_read_lock_delays_a_commit_with_a_message(benchdb):
    """$BENCHDB_TEST_LOCK_SECONDS=60 tries the full minute."""
    import_values(benchdb, 1)
    gate = benchdb.folder / "gate"
    script = "touch started; until [ -e gate ]; do sleep 0.01; done"
    with benchdb.start("run", "--shell", script) as process, closing(sqlite3.connect(benchdb.db)) as dashboard:
        wait_until((benchdb.folder / "started").exists)
        dashboard.executescript("BEGIN; SELECT * FROM runs")
        gate.touch()
        assert "waiting for another program" in process.stderr.readline()
        time.sleep(float(os.environ.get("BENCHDB_TEST_LOCK_SECONDS", 4)))
        dashboard.rollback()
        assert process.wait() == 0
    assert benchdb.value("SELECT n FROM history WHERE run_id = 2 AND metric = 'wall-time'") == 3


def assert_rescued(benchdb, done, at_least):
    benchdb.assert_intact()
    assert benchdb.value("SELECT mean FROM stats WHERE run_id = 1") == 1
    benchdb("import", "--db", "rescued.db", re.search(r"benchdb import (\S+\.csv)", done.stderr)[1])
    (walls,) = [row for row in contents(benchdb.folder / "rescued.db")["stats"] if row["metric"] == "wall-time"]
    assert walls["n"] >= at_least


def test_a_full_disk_loses_no_measurement(benchdb):
    disk = benchdb.folder / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("cannot mount a small file system here")
    try:
        benchdb.db = benchdb.env["BENCHDB_DB"] = disk / "benchdb.db"
        import_values(benchdb, 1)
        done = benchdb("run", "-r", "5", "--shell", "cat /dev/zero >> disk/filler; true", status=4)
        assert "full" in done.stderr
        assert_rescued(benchdb, done, 1)
        benchdb("import", big_table(benchdb), status=4)
        assert benchdb.value("SELECT count(*) FROM stats") == 1
    finally:
        subprocess.run(["umount", disk], check=True)


def test_a_file_that_may_not_grow_loses_no_measurement(benchdb):
    import_values(benchdb, 1)
    limit = benchdb.db.stat().st_size + 60000
    done = benchdb("run", "-r", "400", "-e", "task-clock", "--name", "n", "--machine", "m", "true", status=4,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert_rescued(benchdb, done, 1)


def restricted(benchdb, *args):
    """Without this capability, root is refused as anyone is."""
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if prefix and not shutil.which("setpriv"):
        pytest.skip("setpriv is not installed")
    return subprocess.run([*prefix, BINARY, *args], cwd=benchdb.folder, env=benchdb.env, capture_output=True, text=True)


def test_a_file_that_cannot_be_written_is_explained(benchdb):
    import_values(benchdb, 1)
    (benchdb.folder / "closed").mkdir(0o555)
    assert "Permission denied" in restricted(benchdb, "run", "--db", "closed/new.db", "true").stderr
    # As a killed writer leaves it: pages changed, and the journal that undoes them.
    with closing(sqlite3.connect(benchdb.db)) as writer:
        writer.execute("PRAGMA cache_size = 1")
        writer.executemany("INSERT INTO tag VALUES (1, ?, hex(zeroblob(500)))", [(str(key),) for key in range(500)])
        for ending in ("", "-journal"):
            shutil.copy(f"{benchdb.db}{ending}", benchdb.folder / f"killed.db{ending}")
    assert "cut short" in benchdb("merge", "killed.db", status=2).stderr
    (benchdb.folder / "killed.db").chmod(0o444)
    assert "cut short" in restricted(benchdb, "list", "--db", "killed.db").stderr
    (benchdb.folder / "killed.db").chmod(0o644)
    assert benchdb.json("export", "tags", "--db", "killed.db") == []
    benchdb.db.chmod(0o444)
    assert "the file or its folder is read-only" in restricted(benchdb, "rm", "1").stderr


def test_a_database_that_turns_read_only_loses_no_measurement(benchdb):
    (benchdb.folder / "db").mkdir()
    benchdb.db = benchdb.env["BENCHDB_DB"] = benchdb.folder / "db" / "benchdb.db"
    import_values(benchdb, 1)
    done = restricted(benchdb, "run", "chmod", "-R", "a-w", "db")
    subprocess.run(["chmod", "-R", "u+w", benchdb.db.parent], check=True)
    assert done.returncode == 4, done.stderr
    assert_rescued(benchdb, done, 1)


def test_an_export_sees_one_state_while_a_run_is_removed(benchdb):
    import_values(benchdb, *range(1, 5000))
    import_values(benchdb, 7, benchmark="removed")
    with benchdb.start("export", "samples") as export:
        export.stdout.readline()
        with benchdb.start("rm", "2") as removal:
            assert "waiting" in removal.stderr.readline()
            assert len(export.stdout.readlines()) == 5000
            assert "removed run 2" in removal.stderr.read()
