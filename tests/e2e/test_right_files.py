"""Each side runs its own files, and they stay as they are."""

import json
import shutil
import subprocess

import pytest
from processes import lines, wait_until

PROGRAM = "#!/bin/sh\necho metric cost {} s >&$BENCHDB_FD"
BUILD = "cp source bench; chmod +x bench"
GATE = ["-r", 3, "--metric", "cost", "--fail-on", "worse"]
HARNESS = "echo 'BenchmarkSum-8 1000 250 ns/op'"


def kinds(document):
    return [caveat["kind"] for caveat in document["caveats"]]


@pytest.fixture
def regressed(repository):
    repository.commit(source=PROGRAM.format(1), data="x", **{".gitignore": "bench"})
    repository.commit(source=PROGRAM.format(2))
    subprocess.run(BUILD, shell=True, cwd=repository.path, check=True)
    return repository


@pytest.mark.parametrize("command", [["ab", "--revs", "HEAD~,HEAD"], ["bisect", "HEAD~", "HEAD"]])
@pytest.mark.parametrize("build, words", [
    (BUILD, ["--", "{tree}/bench"]), (BUILD, ["--", "{tree}/bench", "data"]), ("true", ["--", "{tree}/bench"]),
    ("true", ["--", "sh", "{tree}/source"]), (BUILD, ["--", "env", "{tree}/bench"]),
    (BUILD, ["--shell", "--", "cd {tree} && ./bench"]), (BUILD, ["--shell", "--", "$BENCHDB_SOURCE/bench | cat"]),
    ("install source {other}/out", ["--", "{other}/out"]), ("cp source {other}/out", ["--", "sh", "{other}/out"]),
    ("ln -s {other} out; install source out/b", ["--", "out/b"]), (BUILD, ["--", "PATH={tree}:/bin", "bench"]),
    ("mkdir bin; install source bin/uname", ["--", "uname"]), ("true", ["--", "PYTHONPATH={tree}", "uname"])])
def test_one_file_for_all_revisions_is_refused(benchdb, regressed, command, build, words):
    filled = [word.format(tree=regressed.path, other=benchdb.folder) for word in (build, *words)]
    assert "every revision would run" in benchdb(*command, "-r", 3, "--build", *filled, cwd=regressed.path,
                                                 status=2).stderr


@pytest.mark.parametrize("words", [
    ["--", "./bench", "{tree}/data"], ["--", "sh", "source", "{tree}/data"], ["--", "{other}/driver"],
    ["--prepare", "install bench {other}/installed", "--", "{other}/installed"],
    ["--setup", "date > {other}/input", "--", "./bench", "{other}/input"]])
def test_shared_data_and_drivers_are_fine(benchdb, regressed, words):
    benchdb.write("driver", "#!/bin/sh\n./bench").chmod(0o755)
    benchdb.write("installed", "")
    filled = [word.format(tree=regressed.path, other=benchdb.folder) for word in words]
    done = benchdb("ab", "--revs", "HEAD~,HEAD", "--build", BUILD, *GATE, *filled, cwd=regressed.path, status=1)
    assert "worse" in done.stdout


def test_a_commit_that_changes_only_docs_passes(benchdb, regressed):
    regressed.commit(README="words")
    document = benchdb.json("ab", "--revs", "HEAD~,HEAD", "--build", BUILD, *GATE, "--", "./bench", cwd=regressed.path)
    assert "same_executable" not in kinds(document)


def test_a_script_whose_module_changed_is_not_called_the_same(benchdb):
    benchdb.write("p.sh", ". ./module")
    for text in ": 1", ": 2":
        benchdb.write("module", text)
        benchdb("run", "--", "sh", "p.sh")
    assert "same_executable" not in kinds(benchdb.json("compare", 1, 2))
    assert "same_executable" in kinds(benchdb.json("ab", "-r", 2, "sh p.sh", "sh p.sh"))


@pytest.mark.parametrize("body, is_same", [("return 0;", True), ('return !!dlopen("./plugin.so", 1);', False)])
def test_a_program_is_called_the_same_unless_it_loads_more(benchdb, body, is_same):
    benchdb.write("p.c", f"#include <dlfcn.h>\nint main(void) {{ {body} }}")
    subprocess.run(["cc", "p.c", "-ldl"], cwd=benchdb.folder, check=True)
    for _ in range(2):
        benchdb("run", "--", "./a.out")
    assert ("same_executable" in kinds(benchdb.json("compare", 1, 2))) == is_same


@pytest.mark.parametrize("name, command", [("new", "./new"), ("new", "sh new"), ("data", "./new data")])
@pytest.mark.parametrize("addition, status", [("# rebuilt", 3), ("", 0)])
def test_a_file_that_changes_during_ab_stops_it(benchdb, name, command, addition, status):
    waits = "#!/bin/sh\necho >> log; [ $(wc -l < log) -lt 3 ] || until [ -e go ]; do sleep 0.01; done\n"
    benchdb.write("new", waits).chmod(0o755)
    benchdb.write("data", "x")
    with benchdb.start("ab", "-r", 5, "true", command) as process:
        wait_until(lambda: len(lines(benchdb.folder / "log")) == 3)
        copy = benchdb.write("copy", (benchdb.folder / name).read_text() + addition)
        copy.chmod(0o755)
        copy.rename(benchdb.folder / name)
        benchdb.write("go", "")
        _, stderr = process.communicate(timeout=60)
    assert process.returncode == status
    assert (f"{name} changed while it was being measured" in stderr) == bool(status)


def test_a_file_that_the_workload_writes_is_no_input(benchdb):
    benchdb.write("in", "x"), benchdb.write("out", "old")
    benchdb("ab", "-r", 4, "dd if=in of=out oflag=append conv=notrunc", "cat in out")
    for text, in benchdb.sql("SELECT fingerprint FROM benchmarks"):
        assert [file["path"] for file in json.loads(text) if file["role"] == "named"] == ["in"]


def test_each_sides_prepare_may_put_its_program_in_place(benchdb):
    shutil.copy("/bin/true", benchdb.folder / "p")
    document = benchdb.json("ab", "-r", 3, "--prepare", "cp /bin/true p", "--prepare", "cp /bin/echo p", "./p", "./p")
    assert "same_executable" not in kinds(document)


@pytest.mark.parametrize("second, cause", [("./p", "differ only in --setup"), ("./p x", "overwrote ./p")])
def test_setups_that_undo_each_other_are_refused(benchdb, second, cause):
    assert cause in benchdb("ab", "--setup", "cp /bin/true p", "--setup", "cp /bin/echo p", "./p", second,
                            status=2).stderr


@pytest.mark.parametrize("options, command", [([], HARNESS), (["--show-output"], HARNESS), ([], f"{HARNESS} | grep B")])
def test_a_harness_is_not_judged_by_its_duration(benchdb, options, command):
    assert "add --read-output" in benchdb("ab", *options, "--shell", command, command, status=2).stderr
    for _ in range(2):
        benchdb("run", *options, "--shell", command)
    assert "harness_output_discarded" in benchdb("compare", "--fail-on", "worse", "@~1", "@", status=1).stdout


def test_a_program_that_skips_work_for_dev_null_gets_a_pipe_and_so_do_its_rivals(benchdb):
    benchdb("ab", "-r", 3, "--shell", "[ -p /dev/stdout ] && grep . /etc/passwd", "[ -p /dev/stdout ]")


@pytest.mark.parametrize("origin, variables, status", [
    ("$PWD", [], 2), ("$BENCHDB_SOURCE", [], 2), ("$BENCHDB_SOURCE", ["PYTHONPATH=src"], 0), ("/elsewhere", [], 0)])
def test_a_python_package_installed_once_for_all_revisions_is_refused(benchdb, repository, origin, variables, status):
    (repository.path / "src").mkdir()
    repository.commit(**{"src/package.py": ""})
    record = benchdb.write("venv/lib/python3.11/site-packages/package-1.dist-info/direct_url.json", "")
    python = benchdb.write("venv/bin/python", "#!/bin/sh")
    python.chmod(0o755)
    install = f"""printf '{{"url": "file://%s"}}' "{origin}" > '{record}'"""
    done = benchdb("ab", "--revs", "HEAD,.", "-r", 2, "--build", install, "--", *variables, python, "-m", "package",
                   cwd=repository.path, status=status)
    assert ("the Python package that was installed" in done.stderr) == bool(status)


def test_a_side_that_only_fails_is_not_better(benchdb):
    document = benchdb.json("ab", "-i", "-r", 6, "--fail-on", "worse", "sleep 0.02", "sleep --typo", status=1)
    assert "unequal_exits" in kinds(document) and "better" not in [row["verdict"] for row in document["results"]]
    assert "unequal_exits" not in kinds(benchdb.json("ab", "-i", "-r", 2, "false", "false"))
