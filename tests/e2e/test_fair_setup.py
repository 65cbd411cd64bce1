"""ab draws anew what could favour a side by accident. The workloads report their surroundings; nothing is timed."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

# Appends to a log: its argv[0], the bytes of all its words and variables, and the page frame of one of its constants.
WITNESS = r"""
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
static const volatile char constant[8192] = {1};
int main(int argc, char **argv, char **variables)
{
    size_t size = 0;
    for (int i = 0; i < argc; i++)
        size += strlen(argv[i]);
    while (*variables)
        size += strlen(*variables++);
    uint64_t entry = constant[4096];
    pread(open("/proc/self/pagemap", O_RDONLY), &entry, 8, (uintptr_t)&constant[4096] / getpagesize() * 8);
    fprintf(fopen(argv[1], "a"), "%s %zu %llu\n", argv[0], size, (unsigned long long)entry << 9 >> 9);
}
"""


@pytest.fixture(scope="module")
def witness(tmp_path_factory):
    program = tmp_path_factory.mktemp("witness") / "witness"
    subprocess.run(["cc", "-w", "-x", "c", "-o", program, "-"], input=WITNESS, text=True, check=True)
    return program


@pytest.fixture(params=["disk", "tmpfs"])
def home(request, tmp_path):
    with tempfile.TemporaryDirectory(dir="/dev/shm" if request.param == "tmpfs" else tmp_path) as folder:
        if os.statvfs(folder).f_flag & os.ST_NOEXEC:
            pytest.skip(f"{folder} allows no programs")
        yield Path(folder)


def seen(log):
    """The names, sizes and page frames, in order."""
    names, sizes, frames = zip(*(line.split() for line in log.read_text().splitlines()))
    return list(names), [int(size) for size in sizes], [int(frame) for frame in frames]


def frames_of(log):
    frames = seen(log)[2]
    if not any(frames):
        pytest.skip("only a privileged process may see page frames")
    return frames


def test_two_files_with_equal_bytes_get_new_pages_and_stay_as_they_were(benchdb, witness, home, tmp_path):
    old, new = (Path(shutil.copy(witness, home / name)) for name in ("old", "new"))
    before = old.stat()
    document = benchdb.json("ab", "-r", 20, f"{old} {tmp_path}/a", f"{new} {tmp_path}/b")
    assert (old.stat().st_ino, old.stat().st_ctime_ns) == (before.st_ino, before.st_ctime_ns)
    assert old.read_bytes() == witness.read_bytes()
    frames = frames_of(tmp_path / "a"), frames_of(tmp_path / "b")
    is_stuck = "fixed_placement" in {caveat["kind"] for caveat in document["caveats"]}
    assert [len(set(side)) == 1 for side in frames] == [is_stuck, is_stuck]


def test_a_file_that_the_sides_share_keeps_its_pages(benchdb, witness, tmp_path):
    os.link(witness, tmp_path / "link")
    benchdb("ab", "-r", 5, f"{witness} {tmp_path}/a", f"{tmp_path}/link {tmp_path}/b")
    assert len(set(frames_of(tmp_path / "a") + frames_of(tmp_path / "b"))) == 1


def test_the_sides_get_the_same_sizes_in_a_round_and_new_ones_in_the_next(benchdb, witness, tmp_path):
    short, long = benchdb.write("s", ""), tmp_path / "a-much-longer-name"
    for path in short, long:
        shutil.copy(witness, path)
    benchdb("ab", "-r", 30, f"./s {tmp_path}/a", f"{long} {tmp_path}/longer")
    (names, sizes, _), (other_names, other_sizes, _) = seen(tmp_path / "a"), seen(tmp_path / "longer")
    lengths = [len(name) for name in names]
    assert lengths == [len(name) for name in other_names] and len(set(lengths)) > 10
    assert [size % 4096 for size in sizes] == [size % 4096 for size in other_sizes] and len(set(sizes)) > 20
    assert {os.path.normpath(name) for name in names} == {"s"}
    assert {os.path.normpath(name) for name in other_names} == {str(long)}
    assert benchdb.sql("SELECT command FROM runs ORDER BY run_id")[0] == (f"./s {tmp_path}/a",)


def test_run_leaves_everything_as_it_is(benchdb, witness, tmp_path):
    benchdb("run", "-r", 5, "--", witness, tmp_path / "log")
    names, sizes, frames = seen(tmp_path / "log")
    assert set(names) == {str(witness)} and len(set(sizes)) == len(set(frames)) == 1


def test_revisions_get_new_pages_too(benchdb, repository, witness, tmp_path):
    repository.commit(log="a"), repository.commit(log="b")
    benchdb("ab", "-r", 20, "--revs", "HEAD~1,HEAD", "--build", f"cp {witness} built; ln -s {tmp_path}/$(cat log) out",
            "--", "./built", "out", cwd=repository.path)
    assert len(set(frames_of(tmp_path / "a"))) > 1 and len(set(frames_of(tmp_path / "b"))) > 1
