"""The installed product, away from the checkout, and the README's examples."""

import os
import re
import subprocess

import pytest
from conftest import BUILD, ROOT, SANITIZED
from stored import import_values


def shell(benchdb, script, binaries):
    env = {**benchdb.env, "PATH": f"{binaries}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-ec", script], cwd=benchdb.folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(SANITIZED, reason="only the plain build is packaged")
@pytest.mark.parametrize("install", [
    f"cmake --install '{BUILD}' --prefix root/usr",
    f"cpack --config '{BUILD}/CPackConfig.cmake' -B deb && dpkg -x deb/*.deb root",
], ids=["cmake", "deb"])
def test_an_installation_does_the_main_job(benchdb, install):
    binaries = benchdb.folder / "root/usr/bin"
    shell(benchdb, install, binaries)
    assert "slower" in shell(benchdb, "benchdb run true; benchdb run sleep 0.2; benchdb compare 1 2", binaries)
    assert "wall-time" in shell(benchdb, "benchdb query latest; test -f root/usr/include/benchdb.h", binaries)
    manual = shell(benchdb, "man --warnings -l root/usr/share/man/man1/benchdb.1 2>&1", binaries)
    assert "--group-size" in manual and "warning:" not in manual
    assert (benchdb.folder / "root/usr/share/bash-completion/completions/benchdb").exists()


@pytest.mark.parametrize("line, expected", [
    ("co", "compare"), ("run --group", "--group-size"), ("show bef", "before"), ("export ra", "raw_rows"),
    ("query noi", "noisiest"), ("list --format j", "json"),
])
def test_bash_completes(benchdb, line, expected):
    import_values(benchdb, 1, options=["--label", "before"])
    script = f"""source '{ROOT}/packaging/completion.bash'; set +e
        COMP_WORDS=(benchdb {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _benchdb benchdb "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
    assert shell(benchdb, script, BUILD).strip() == expected


def test_the_readmes_examples_run(benchdb):
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    commands = [line for block in blocks for line in re.findall(r"^\$ (.*)", block, re.M)]
    assert len(commands) >= 5
    script = "\n".join(commands).replace("scripts/benchdb", "benchdb")
    assert re.search(r"x (faster|slower)", shell(benchdb, script, BUILD))
    assert benchdb.value("SELECT count(*) FROM comparisons") > 0
