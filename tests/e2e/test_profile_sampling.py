"""`run --profile` names what an ordinary build does, and accounts for the rest."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from conftest import BINARY, Benchdb
from shop import SHARES, build, own_costs, profile


def stacks(benchdb, *run):
    lines = benchdb("export", "profile", *run).stdout.splitlines()
    return {stack: int(weight) for stack, weight in (line.rsplit(" ", 1) for line in lines)}


def heaviest_stack(benchdb):
    return max((weight, stack) for stack, weight in stacks(benchdb).items() if not stack.startswith("["))[1]


def assert_shares(benchdb):
    costs = own_costs(benchdb)
    whole = sum(costs[name] for name in SHARES)
    assert {name: costs[name] / whole for name in SHARES} == pytest.approx(SHARES, abs=0.04)


def caveats(benchdb):
    return dict(benchdb.sql("SELECT kind, message FROM caveats"))


def mean(benchdb, metric):
    return benchdb.value("SELECT mean FROM stats WHERE metric = ?", metric)


@pytest.mark.parametrize("flags, how, root", [
    ([], "", "main"), (["-no-pie"], "", "main"), (["-static"], "", "main"), (["-flto"], "", "main"),
    ([], "thread", "start_thread"), ([], "fork", "main"), (["-g", "-fno-asynchronous-unwind-tables"], "", "main")])
def test_functions_and_callers_are_found_without_frame_pointers(benchdb, flags, how, root):
    profile(benchdb, build(benchdb, "shop", "-fomit-frame-pointer", *flags), how)
    assert_shares(benchdb)
    assert heaviest_stack(benchdb).endswith(";serve;pick" if how == "thread" else f"{root};serve;pick")
    assert any(stack.endswith("serve;ship;weigh") for stack in stacks(benchdb))
    assert "no_symbols" not in caveats(benchdb)


def test_a_script_is_followed_into_programs_at_the_same_address(benchdb):
    build(benchdb, "one", "-no-pie", "-Dpick=choose")
    profile(benchdb, "--shell", f"./one & {build(benchdb, 'two', '-no-pie')}; wait")
    assert benchdb.sql("SELECT function, object FROM profiles WHERE function IN ('choose', 'pick') ORDER BY 1") == [
        ("choose", "one"), ("pick", "two")]


def test_a_library_that_is_opened_later_is_named_with_its_file(benchdb):
    profile(benchdb, build(benchdb, "shop"), "library", build(benchdb, "libshop.so", "-shared", "-fPIC"))
    assert "pick (libshop.so)" in benchdb("show").stdout
    assert heaviest_stack(benchdb).endswith("main;pick")


def test_a_stripped_program_is_one_row_until_its_debug_file_is_there(benchdb):
    build(benchdb, "shop", "-g")
    subprocess.run("objcopy --only-keep-debug shop shop.debug && objcopy --strip-all --add-gnu-debuglink=shop.debug "
                   "shop && mv shop.debug away", shell=True, check=True, cwd=benchdb.folder)
    profile(benchdb, "./shop")
    assert "[unnamed] (shop)" in benchdb("show").stdout
    assert "shop (" in caveats(benchdb)["no_symbols"] and "strip" in caveats(benchdb)["no_symbols"]
    benchdb("rm", 1)
    (benchdb.folder / "away").rename(benchdb.folder / "shop.debug")
    profile(benchdb, "./shop")
    assert heaviest_stack(benchdb).endswith("main;serve;pick")


@pytest.mark.parametrize("compiler, source, text, name", [
    ("c++", "cart.cc", "namespace shop { template <class T> [[gnu::noinline]] T add(T n) { for (volatile T i = 0; "
     "i < n; i = i + 1); return 0; } } int main() { return shop::add<long>(30000000); }", "shop::add<long>"),
    ("rustc", "cart.rs", "#[inline(never)] fn add() { for i in 0..30000000 { std::hint::black_box(i); } } "
     "fn main() { add() }", "cart::add")])
def test_names_are_demangled(benchdb, compiler, source, text, name):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    subprocess.run([compiler, "-O", benchdb.write(source, text), "-o", benchdb.folder / "cart"], check=True)
    profile(benchdb, "./cart")
    assert heaviest_stack(benchdb).endswith(f";{name}")


def test_generated_code_is_named_from_the_runtimes_map(benchdb):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    benchdb.write("fib.js", "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(36);"
                            "require('fs').appendFileSync('pids', process.pid + ' ')")
    profile(benchdb, "node", "--perf-basic-prof", "fib.js")
    for pid in (benchdb.folder / "pids").read_text().split():
        os.unlink(f"/tmp/perf-{pid}.map")
    assert benchdb.sql("SELECT function, object FROM profiles WHERE object <> '' ORDER BY self DESC LIMIT 1") == [
        ("fib", "fib.js")]
    profile(benchdb, "node", "fib.js")
    assert "--perf-basic-prof" in caveats(benchdb)["no_symbols"]


def assert_kernel_is_a_row(benchdb):
    assert_shares(benchdb)
    costs = own_costs(benchdb)
    assert costs["[kernel]"] == pytest.approx(mean(benchdb, "system-time"), rel=0.4)
    assert sum(costs.values()) == pytest.approx(mean(benchdb, "wall-time"), rel=0.03)


def test_the_rows_add_up_with_the_kernel(benchdb):
    profile(benchdb, build(benchdb, "shop"), "kernel")
    assert_kernel_is_a_row(benchdb)


def test_an_ordinary_user_can_profile():
    if os.geteuid() or Path("/proc/sys/kernel/perf_event_paranoid").read_text().strip() != "2":
        pytest.skip("needs root, to become another user, and perf_event_paranoid 2")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o777)
        benchdb = Benchdb(Path(name))
        profile(benchdb, build(benchdb, "shop"), "kernel", user=65534, group=65534,
                executable=shutil.copy(BINARY, name), env={"HOME": name})
        assert_kernel_is_a_row(benchdb)


def test_the_rows_and_the_stacks_add_up_with_waiting(benchdb):
    profile(benchdb, build(benchdb, "shop"), "sleep")
    costs = own_costs(benchdb)
    assert costs["[waiting]"] >= 0.039
    assert sum(costs.values()) == pytest.approx(mean(benchdb, "wall-time"), rel=0.01)
    assert sum(stacks(benchdb).values()) == pytest.approx(1e9 * sum(costs.values()), rel=1e-4)
    ((own, total),) = benchdb.sql("SELECT self, total FROM profiles WHERE function = 'ship'")
    assert total == pytest.approx(own + costs["weigh"], rel=0.1)


def test_profiled_executions_are_extra_and_their_prepare_is_not_sampled(benchdb):
    prepare = f"{build(benchdb, 'other', '-Dpick=prepare')}; echo >> prepared"
    answer = benchdb.json("run", "--profile", "-r", 2, "--prepare", prepare, build(benchdb, "shop"))
    purposes = dict(benchdb.sql("SELECT purpose, count(*) FROM executions WHERE state = 'complete' GROUP BY 1"))
    assert purposes["timed"] == 2 and purposes["profile"] >= 2
    assert len((benchdb.folder / "prepared").read_text()) == sum(purposes.values())
    assert benchdb.sql("SELECT DISTINCT n FROM stats WHERE n > 0") == [(2,)]
    assert {row["function"]: row["self"] for row in answer["functions"]} == pytest.approx(own_costs(benchdb), abs=1e-3)
    assert "prepare" not in own_costs(benchdb)


def start_profiling(benchdb, command):
    """Returns once the first profiled execution has begun."""
    process = benchdb.start("run", "--profile", "-r", 1, "--shell",
                            f"if [ -e timed ]; then touch profiled; {command}; else touch timed; ./shop; fi")
    while not (benchdb.folder / "profiled").exists():
        assert process.poll() is None
        time.sleep(0.01)
    return process


def test_lost_samples_are_reported_and_keep_their_time(benchdb):
    build(benchdb, "shop")
    build(benchdb, "long", "-DEVERYTHING=100")
    with start_profiling(benchdb, "./long; touch full; sleep 1; ./shop") as process:
        process.send_signal(signal.SIGSTOP)
        while not (benchdb.folder / "full").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGCONT)
        assert "lost_samples" in process.communicate()[0]
    assert own_costs(benchdb)["[lost samples]"] > own_costs(benchdb)["pick"]


def test_an_interruption_keeps_the_timed_executions(benchdb):
    build(benchdb, "shop")
    with start_profiling(benchdb, "sleep 60") as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    assert benchdb.sql("SELECT purpose, state FROM executions") == [("timed", "complete"), ("profile", "interrupted")]
    assert "has no profile" in benchdb("export", "profile", status=2).stderr


def test_a_failure_under_the_profiler_is_told(benchdb):
    done = benchdb("run", "--profile", "-r", 1, "mkdir", "once", status=3)
    assert "the profiled workload `mkdir once` exited with status 1" in done.stderr


@pytest.mark.parametrize("paranoid, advice", [(2, "--cap-add PERFMON"), (3, "sysctl kernel.perf_event_paranoid=2")])
def test_where_sampling_is_forbidden_nothing_is_measured_and_the_way_out_is_given(benchdb, paranoid, advice):
    if subprocess.run(["unshare", "-m", "strace", "-o", "/dev/null", "true"], capture_output=True).returncode:
        pytest.skip("needs strace and a mount namespace")
    benchdb.write("paranoid", str(paranoid))
    done = subprocess.run(
        ["unshare", "-m", "sh", "-c", 'mount --bind paranoid /proc/sys/kernel/perf_event_paranoid && exec "$@"', "sh",
         "strace", "-o", "/dev/null", "-e", "inject=perf_event_open:error=EACCES",
         BINARY, "ab", "--profile", "touch ran", "touch ran"],
        cwd=benchdb.folder, env={**benchdb.env, "ASAN_OPTIONS": "detect_leaks=0"}, capture_output=True, text=True)
    assert done.returncode == 4 and advice in done.stderr and "--collector valgrind" in done.stderr
    assert not (benchdb.folder / "ran").exists()


def test_only_a_command_that_profiles_loads_libdw():
    assert "libdw" not in subprocess.check_output(["ldd", BINARY], text=True)
