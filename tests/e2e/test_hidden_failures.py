"""A program that never did its work is a failed workload, wherever it stands in a script."""

import shutil

import pytest
from conftest import workload

SHELLS = [["--shell"], pytest.param(["--", "bash", "-c"], marks=pytest.mark.skipif(not shutil.which("bash"),
                                                                                   reason="needs bash"))]


@pytest.fixture(autouse=True)
def files(benchdb):
    benchdb.write("n", "1\n")
    benchdb.write("plain", "echo\n")
    benchdb.write("alien", "#!/no/such/interpreter\n").chmod(0o755)
    benchdb.write("typo.sh", "#!/bin/sh\nsortt n | uniq -c\n").chmod(0o755)


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("script", [
    "sortt n | uniq -c", "cat n | sortt | uniq", "sortt n; true", "sortt n 2>/dev/null | uniq", "sortt n || true",
    "(sortt n | uniq) >/dev/null 2>&1", "./plain | cat", "./alien | cat", "./absent 2>&1 | cat", "sort < absent | cat",
    "for i in 1 2; do sortt n; done | cat", "echo $(sortt n)", "tool=sortt; $tool n | cat", "env sortt n | cat",
    "timeout 9 sortt n | cat", "sort absent | uniq", "sort --no-such n | uniq", "./typo.sh", "sh typo.sh",
    "sortt n | cat; seq 9999 >&2", "true > no/folder | cat"])
def test_a_part_that_cannot_run_fails_the_workload(benchdb, shell, script):
    assert "could not run" in benchdb("run", *shell, script, status=3, env={"LC_ALL": "C"}).stderr
    assert benchdb.value("SELECT state FROM runs") == "failed"


@pytest.mark.parametrize("command", ["./typo.sh", "sh -c './alien | cat'"])
def test_a_script_with_such_a_part_is_no_side_either(benchdb, command):
    assert "could not run" in benchdb("ab", "-r", 2, "true", command, status=3).stderr


@pytest.mark.parametrize("option", ["--ignore-failure", "--show-output"])
def test_no_option_lets_it_win(benchdb, option):
    done = benchdb("ab", option, "--shell", "sort n | uniq -c", "sortt n | uniq -c", status=3)
    assert "sortt: not found" in done.stderr and "faster" not in done.stdout


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("script", [
    "yes | head", "grep -c x n | cat", "false; true", "f() { cat n; }; f | cat", "echo 'a | sortt' | cat",
    "command -v sortt && sortt; true", "if false; then sortt; fi", "true || sortt", "rm absent; true # ; sortt",
    "cp /bin/true t && ./t && rm t", "cat <<E | cat\nsortt\nE", "case x in sortt) ;; esac", "echo 'x: not found' >&2",
    "mkdir -p d; cp /bin/true d/t; cd d; ./t | cat", "X=1 2>&1 cat \\\n n", "echo $((1 + 2)) ${HOME:-a b} `echo a` b",
    "mkdir -p d; cp /bin/true d/own; PATH=d:$PATH; own", "{ cat n; cat n; } | cat", f"'{workload('noop')}' | cat"])
def test_ordinary_scripts_stay_fine(benchdb, shell, script):
    benchdb("run", "-r", 2, *shell, script)
