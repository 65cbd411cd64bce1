"""examples/, tried against the real programs on loopback. Each test is skipped where its program is missing."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

import pytest
from conftest import BUILD, ROOT
from histories import DAY, START, import_series, noisy

EXAMPLES = ROOT / "examples"

CLICKHOUSE_CONFIG = """<yandex>
  <logger><console>1</console><level>warning</level></logger>
  <listen_host>127.0.0.1</listen_host><tcp_port>{port}</tcp_port>
  <path>{folder}/clickhouse/</path><mark_cache_size>5368709120</mark_cache_size><timezone>UTC</timezone>
  <users_config>config.xml</users_config>
  <profiles><default/></profiles><quotas><default/></quotas>
  <users><default>
    <password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
  </default></users>
</yandex>"""


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def server(command, port, folder):
    def is_listening():
        assert process.poll() is None
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(is_listening)
            yield
        finally:
            process.kill()


@pytest.fixture
def stepped(benchdb):
    import_series(benchdb, {"it's slow": noisy((10, 1), (10, 2))})
    benchdb("changes")
    return benchdb


def test_datasette_serves_every_view_and_query_while_a_run_is_writing(stepped):
    port = free_port()
    command = [program("datasette"), "serve", stepped.db, "--metadata", EXAMPLES / "datasette/metadata.yml",
               "--host", "127.0.0.1", "--port", str(port), "--setting", "sql_time_limit_ms", "30000"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        with direct.open(f"http://127.0.0.1:{port}/benchdb{path}", timeout=60) as response:
            return response.read()

    def rows(name, parameters=""):
        return json.loads(get(f"/{name}.json?_shape=array{parameters}"))

    with server(command, port, stepped.folder):
        with stepped.start("run", "--for", "10m", "--", "sleep", "0.02") as run:
            try:
                wait_until(lambda: run.poll() is not None or rows("samples", "&run_id=21"))
                for view in json.loads(get(".json"))["views"]:
                    assert b"<html" in get(f"/{view['name']}")
                assert rows("recent_runs")[0]["state"] == "running"
                assert [row["run_id"] for row in rows("what_changed")] == [11]
                assert len(rows("benchmark_history", "&benchmark=it%27s+slow")) == 20
                assert [row["n"] for row in rows("run_statistics", "&run_id=1")] == [1]
            finally:
                run.terminate()
                run.communicate(timeout=60)
        assert rows("recent_runs")[0]["state"] == "interrupted"
        assert rows("run_statistics", "&run_id=21")
    stepped.assert_intact()


@pytest.mark.parametrize("query, count", {"benchmarks": 1, "metrics": 1, "history": 15, "changes": 1,
                                          "regressions": 1}.items())
def test_grafanas_queries_run_in_sqlite(stepped, query, count):
    """Grafana itself is not tried: its variables are filled in here as its documentation says."""
    sql = (EXAMPLES / f"grafana/{query}.sql").read_text()
    for variable, value in {"${benchmark:sqlstring}": "'it''s slow'", "${metric:sqlstring}": "'wall-time'",
                            "$__from": START * 1000, "$__to": (START + 14 * DAY) * 1000}.items():
        sql = sql.replace(variable, str(value))
    assert len(stepped.sql(sql)) == count


def test_the_workflows_of_init_pass_actionlint_with_the_action(benchdb, repository):
    benchdb("init", "--action", "./", cwd=repository.path)
    shutil.copy(ROOT / "action.yml", repository.path)
    done = subprocess.run([program("actionlint")], cwd=repository.path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_clickhouse_gets_the_same_means_in_increments(benchdb):
    port = free_port()
    config = benchdb.write("config.xml", CLICKHOUSE_CONFIG.format(port=port, folder=benchdb.folder))
    address = ["--host", "127.0.0.1", "--port", str(port)]
    client = [program("clickhouse-client"), *address]
    program("jq")

    def load(source):
        subprocess.run([EXAMPLES / "clickhouse/load", source, benchdb.db, *address], check=True,
                       env={**benchdb.env, "PATH": f"{BUILD}:{os.environ['PATH']}"})

    def assert_same_means(sql):
        answer = json.loads(subprocess.check_output([*client, "--format", "JSON", "--query", sql], input=b""))
        theirs = {(int(row["run_id"]), row["benchmark"], row["metric"]): row["mean"] for row in answer["data"]}
        ours = {tuple(row[:3]): row[3] for row in benchdb.sql("SELECT run_id, benchmark, metric, mean FROM history")}
        assert len(answer["data"]) == len(ours)
        assert theirs == pytest.approx(ours, rel=1e-12, abs=0)

    with server([program("clickhouse-server"), f"--config-file={config}"], port, benchdb.folder):
        import_series(benchdb, {"=odd, \"name\"\\": noisy((5, 1e-9))})
        load("host-1")
        benchdb("run", "--warmup", "1", "-r", "5", "--", "true")
        parts = [f"{second:.9f},CPU{cpu},{100 * second + cpu},,cycles,1000,100.00,,\n"
                 for second in (1, 2) for cpu in (0, 1)]
        benchdb("import", "-", input="".join(parts))
        load("host-1")
        load("host-1")
        assert_same_means("SELECT * FROM history FINAL")
        assert_same_means((EXAMPLES / "clickhouse/means.sql").read_text())
