"""Both collectors against perf stat, phases, and machines that this one is not."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import BINARY, ROOT, Benchdb, workload

NOOP, TOUCH = workload("noop"), workload("touch")
both_collectors = pytest.mark.parametrize("collector", ["native", "perf"])
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def values(benchdb, metric, benchmark="%"):
    return [value for value, in benchdb.sql(
        "SELECT value FROM samples WHERE metric IN (?1, ?1 || ':u') AND benchmark LIKE ?2 AND in_stats"
        " AND run_id = (SELECT max(run_id) FROM runs)", metric, benchmark)]


def caveats(benchdb):
    return dict(benchdb.sql("SELECT kind, message FROM caveats"))


@both_collectors
def test_page_faults_include_children_and_agree_with_perf_stat(benchdb, collector):
    command = [TOUCH, "3000", "2000"]
    peer = subprocess.run(["perf", "stat", "-x,", "-e", "page-faults", *command], capture_output=True, text=True)
    benchdb("run", "--collector", collector, "--", TOUCH, 0, 0)
    base = min(values(benchdb, "page-faults"))
    benchdb("run", "--collector", collector, "--", *command)
    assert values(benchdb, "page-faults") == pytest.approx([base + 5000] * 3, rel=0.005)
    assert values(benchdb, "page-faults") == pytest.approx([int(peer.stderr.split(",")[0])] * 3, rel=0.01)
    assert min(values(benchdb, "task-clock")) > 0
    assert benchdb.sql("SELECT DISTINCT collector, counter_state FROM runs") == [(collector, "summary_written")]
    assert benchdb.value("SELECT count(*) FROM raw_rows WHERE run_id = 2") >= 18


@pytest.mark.parametrize("prepare", [[], ["--prepare", ":"]])
def test_every_sample_of_a_long_run_is_right(benchdb, prepare):
    benchdb("run", "-r", 1, "--", TOUCH, 0)
    (base,) = values(benchdb, "page-faults")
    benchdb("run", "-r", 2000, "-e", "{task-clock,page-faults}", *prepare, "--", TOUCH, 100)
    assert values(benchdb, "page-faults") == pytest.approx([base + 100] * 2000, abs=6)
    assert min(values(benchdb, "task-clock")) > 0


@both_collectors
def test_the_rest_of_a_group_is_counted_and_its_modifiers_are_named(benchdb, collector):
    benchdb("run", "--collector", collector, "-e", "{amd_absent/event=1/,faults,cs}:u,duration_time", "--", NOOP)
    assert min(values(benchdb, "faults:u")) > 0
    assert values(benchdb, "duration_time") == pytest.approx(values(benchdb, "wall-time"))
    assert benchdb.sql("SELECT DISTINCT value, status FROM samples WHERE metric LIKE 'amd%'") == [
        (None, "not_supported")]
    assert "excluded_kernel_events" in caveats(benchdb)


@pytest.mark.parametrize("perf, state, kind", [("/absent/perf", "tool_missing", "tool_unavailable"),
                                               ("false", "tool_failed", "tool_failed"),
                                               ("true", "tool_failed", "tool_failed")])
def test_without_a_working_perf_the_built_in_metrics_remain(benchdb, perf, state, kind):
    benchdb("run", "--collector", "perf", "--", NOOP, env={"BENCHDB_PERF": perf})
    assert benchdb.sql("SELECT state, counter_state FROM runs") == [("complete", state)]
    assert benchdb.value("SELECT count(*) FROM stats WHERE n = 3") == 4
    assert kind in caveats(benchdb)
    benchdb("run", "--", NOOP, env={"BENCHDB_PERF": perf})
    assert len(values(benchdb, "page-faults")) == 3


@as_root
@both_collectors
def test_system_wide_counts_every_cpu(benchdb, collector):
    benchdb("run", "-r", 1, "-a", "--collector", collector, "-e", "{cpu-clock,cs}", "--", "sleep", 0.1)
    assert values(benchdb, "cpu-clock")[0] >= 0.099 * os.cpu_count()
    assert "system_wide_scope" in caveats(benchdb)


@as_root
@both_collectors
def test_an_ordinary_user_gets_user_mode_counts(collector):
    if Path("/proc/sys/kernel/perf_event_paranoid").read_text().strip() != "2":
        pytest.skip("needs perf_event_paranoid 2")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o777)
        benchdb, binary = Benchdb(Path(name)), shutil.copy(BINARY, name)
        nobody = {"user": 65534, "group": 65534, "executable": binary, "env": {"HOME": name, "PATH": "/usr/bin:/bin"}}
        benchdb("run", "--collector", collector, "--", shutil.copy(TOUCH, name), 1000, **nobody)
        assert values(benchdb, "page-faults:u") == pytest.approx([1030] * 3, abs=30)
        assert "permission_denied" not in caveats(benchdb)
        benchdb("run", "--collector", collector, "-a", "-e", "cs", "--", "true", **nobody)
        assert "perf_event_paranoid=0" in caveats(benchdb)["permission_denied"]
        assert len(values(benchdb, "wall-time")) == 3


def make_pmu(benchdb, name, files):
    for path, content in files.items():
        benchdb.write(f"sys/bus/event_source/devices/{name}/{path}", content + "\n")
    return {"SYSFS_PATH": str(benchdb.folder / "sys")}


@as_root
def test_energy_is_scaled_and_counted_once_for_each_package(benchdb):
    """The PMU's type and event are those of cpu-clock, so the package draws 20 W."""
    env = make_pmu(benchdb, "power", {"type": "1", "cpumask": "0", "format/event": "config:0-7",
                                      "events/energy-pkg": "event=0x00", "events/energy-pkg.scale": "2e-8",
                                      "events/energy-pkg.unit": "Joules"})
    benchdb("run", "--energy", "--", "sleep", 0.2, env=env)
    assert benchdb.value("SELECT unit FROM stats WHERE metric = 'power/energy-pkg/'") == "J"
    assert benchdb.value("SELECT value FROM derived WHERE metric = 'watts'") == pytest.approx(20, rel=0.25)


def opened(benchdb, command, env):
    """What a command asks of perf_event_open."""
    subprocess.run(["strace", "-f", "-v", "-X", "raw", "-e", "trace=perf_event_open", "-o", "trace", *command],
                   cwd=benchdb.folder, env={**benchdb.env, **env, "ASAN_OPTIONS": "detect_leaks=0"},
                   capture_output=True, check=False)
    keys = "type", "config", "config1", "exclude_user", "exclude_kernel", "precise_ip", "pinned"
    calls = [re.sub(r" /\*.*?\*/", "", line) for line in (benchdb.folder / "trace").read_text().splitlines()]
    return {tuple(re.search(rf"[{{ ]{key}=([^,]+)|$", call)[1] for key in keys) for call in calls if "{type" in call}


def test_encodings_agree_with_perfs(benchdb):
    env = make_pmu(benchdb, "unit_0", {"type": "4000", "format/event": "config:0-7,32-35", "format/edge": "config:18",
                                       "format/mask": "config1:4-11", "events/alias": "event=0x1c2,edge"})
    events = ("cycles:u,branch-misses:k,ref-cycles:upp,LLC-load-misses:u,dTLB-stores:u,r1a8:uD,major-faults:u,"
              "unit_0/alias,mask=3/u,unit_0/event=7/u")
    ours = opened(benchdb, [BINARY, "run", "-r", "1", "--collector", "native", "-e", events, NOOP], env)
    assert len(ours) == 9
    assert ours <= opened(benchdb, ["perf", "stat", "-e", events, NOOP], env)


def test_a_hybrid_cpu_counts_on_each_kind_of_core(benchdb):
    """Their alias `work` is the software event page-faults."""
    for name, cpus in ("cpu_core", "0"), ("cpu_atom", "1"):
        env = make_pmu(benchdb, name, {"type": "1", "cpus": cpus, "format/event": "config:0-7",
                                       "events/work": "event=2"})
    benchdb("run", "-e", "{work,task-clock}:u", "--", TOUCH, 1000, env=env)
    for metric in "cpu_core/work/u", "cpu_atom/work/u":
        assert values(benchdb, metric) == pytest.approx([1030] * 3, abs=30)
    for name, number in ("cpu_core", "4"), ("cpu_atom", "10"):
        make_pmu(benchdb, name, {"type": number})
    asked = opened(benchdb, [BINARY, "run", "-r", "1", "-e", "instructions:u", NOOP], env)
    assert {call[1] for call in asked} == {"0x4<<32|0x1", "0xa<<32|0x1"}


def test_phases_get_their_own_counts_and_add_up_when_entered_again(benchdb):
    command = [workload("phases"), "old", "2000", "new", "500", "old", "1000"]
    subprocess.run(command, check=True, env={})
    benchdb("run", "--name", "p", "--", *command)
    assert values(benchdb, "page-faults", "p/old") == pytest.approx([3000] * 3, abs=20)
    assert values(benchdb, "page-faults", "p/new") == pytest.approx([500] * 3, abs=20)
    assert values(benchdb, "pages", "p/new") == [500] * 3
    assert values(benchdb, "latency", "p") == [0.0015] * 3
    assert not values(benchdb, "max-rss", "p/%")
    assert sum(values(benchdb, "wall-time", "p/%")) < sum(values(benchdb, "wall-time", "p"))


@both_collectors
def test_the_shell_example_has_two_phases(benchdb, collector):
    benchdb("run", "-r", 1, "-e", "faults", "--collector", collector, "--name", "p", ROOT / "examples" / "phases.sh")
    assert values(benchdb, "size", "p/best") < values(benchdb, "size", "p/fast")
    assert values(benchdb, "user-time", "p/best")[0] > 0


@pytest.mark.parametrize("script, complains", [
    ("head -c 3000000 /dev/urandom", True), ("head -c 3000000 /dev/zero", True), ("echo metric wall-time 1 s", True),
    ("echo metric x 1 s; echo metric x 1 B", True), ("echo phase; read -r _ <&$BENCHDB_FD", True),
    ("yes phase unread | head -n 3000", False), ("printf 'phase unfinished'", False),
])
def test_nothing_on_the_socket_harms_the_run(benchdb, script, complains):
    benchdb("run", "-r", 2, "--name", "p", "--shell", f"exec >&$BENCHDB_FD; {script}", timeout=60)
    assert len(values(benchdb, "wall-time", "p")) == 2
    assert ("bad_message" in caveats(benchdb)) == complains


def test_doctor_names_the_fix_for_each_source_of_noise(benchdb):
    benchdb.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave\n")
    benchdb.write("sys/devices/system/cpu/intel_pstate/no_turbo", "0\n")
    env = {"SYSFS_PATH": str(benchdb.folder / "sys"), "BENCHDB_PERF": "/absent/perf"}
    checks = {row["check"]: row for row in benchdb.json("doctor", env=env)}
    assert "task-clock" in checks["software events"]["finding"]
    assert "scaling_governor" in checks["governor"]["fix"] and "no_turbo" in checks["turbo"]["fix"]
    assert "linux-perf" in checks["perf"]["fix"]
    assert not benchdb.db.exists()
    benchdb("run", "--", NOOP, env=env)
    facts = dict(benchdb.sql("SELECT key, value FROM host_facts"))
    assert (facts["governor"], facts["turbo"], facts["executable"]) == ("powersave", "on", NOOP)
