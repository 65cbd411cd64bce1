"""`--revs HEAD,.` measures the edit, whatever old build products lie around."""

import os
import time

import pytest
from repositories import REPORT, costs


@pytest.mark.parametrize("staged", [False, True])
@pytest.mark.parametrize("age", [100, -100])
def test_an_old_product_does_not_stand_in_for_the_edit(benchdb, repository, staged, age):
    repository.commit(1, Makefile="built: cost\n\tcp cost built")
    (repository.path / "built").write_text("1\n")
    os.utime(repository.path / "built", (time.time() - age,) * 2)
    if staged:
        repository.git("add", "built")
    (repository.path / "cost").write_text("2\n")
    benchdb("ab", "--revs", "HEAD,.", "--build", "make", "--fail-on", "worse", *REPORT, cwd=repository.path, status=1)
    assert costs(benchdb) == [1, 2]


@pytest.mark.parametrize("revisions, expected", [("HEAD,.", [1, 2]), (".,HEAD", [2, 1])])
def test_a_binary_that_the_build_makes_is_made_anew_even_by_a_rule_without_prerequisites(benchdb, repository,
                                                                                         revisions, expected):
    repository.commit(1, Makefile="program:\n\tcp /bin/true program; cp cost built")
    (repository.path / "program").write_bytes(b"\x7fELF\0old")
    (repository.path / "built").write_text("1\n")
    (repository.path / "cost").write_text("2\n")
    benchdb("ab", "--revs", revisions, "--build", "make", *REPORT, cwd=repository.path)
    assert costs(benchdb) == expected


def test_new_files_keep_their_order_in_time(benchdb, repository):
    repository.commit(1, Makefile="built: $(firstword $(wildcard new cost))\n\tcp $< built")
    for name, content, age in ("built", "1", 200), ("new", "2", 100):
        (repository.path / name).write_text(content)
        os.utime(repository.path / name, (time.time() - age,) * 2)
    benchdb("ab", "--revs", "HEAD,.", "--build", "make", *REPORT, cwd=repository.path)
    assert costs(benchdb) == [1, 2]
