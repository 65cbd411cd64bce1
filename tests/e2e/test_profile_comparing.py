"""`ab`, `compare` and `bisect` say which functions changed, and profiles survive the housekeeping."""

import shlex
import shutil
import subprocess

import pytest
from conftest import Benchdb
from shop import BRIEFLY, SOURCE, build, named, own_costs, profile


def test_a_function_that_triples_is_named_whatever_the_files_are_called(benchdb):
    answer = benchdb.json("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-DPACKING=3"))
    assert named(answer) == {"pack": "worse"}
    (row,) = (row for row in answer["functions"] if row["function"] == "pack")
    assert row["candidate"] == pytest.approx(3 * row["base"], rel=0.15)
    assert 0 < row["change_low"] < row["change"] < row["change_high"]
    assert (row["benchmark"], row["object"], row["unit"]) == ("./new", "new", "s")
    assert benchdb.json("compare", 1, 2)["functions"] == answer["functions"]
    assert named(benchdb.json("compare", 2, 1)) == {"pack": "better"}
    for form, start in [("text", "pack "), ("markdown", "| pack |")]:
        lines = benchdb("compare", "--format", form, 1, 2).stdout.splitlines()
        assert any(line.startswith(start) and "worse" in line for line in lines)
        assert "other functions" in lines[-1] and "no clear change" in lines[-1]


def test_when_everything_doubles_everything_is_worse(benchdb):
    answer = benchdb.json("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-DEVERYTHING=2"))
    assert named(answer) == dict.fromkeys(["pick", "pack", "label", "bill", "ship", "weigh"], "worse")


def test_cost_that_inlining_moved_is_said_to_have_moved(benchdb):
    text = benchdb("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-DWEIGHING=always_inline")).stdout
    assert "moved from weigh" in text and "moved to ship" in text
    assert named(benchdb.json("compare", 1, 2)) == {"ship": "moved", "weigh": "moved"}


def test_two_stripped_programs_are_each_others_match(benchdb):
    answer = benchdb.json("ab", *BRIEFLY, build(benchdb, "old", "-s"), build(benchdb, "new", "-s", "-DPACKING=3"))
    assert [(row["object"], row["verdict"]) for row in answer["functions"]
            if row["function"] == "[unnamed]" and row["object"] in ("old", "new")] == [("new", "worse")]
    assert "no_symbols" in [caveat["kind"] for caveat in answer["caveats"]]


def test_two_runs_are_compared_after_a_rebuild(benchdb):
    profile(benchdb, build(benchdb, "shop"))
    profile(benchdb, build(benchdb, "shop", "-DPACKING=3"))
    assert named(benchdb.json("compare", 1, 2)) == {"pack": "worse"}
    benchdb("run", "./shop")
    assert benchdb.json("compare", 1, 3)["functions"] == []


def test_each_combination_of_a_scan_has_its_own_profile(benchdb):
    for name, packing in [("old1", 1), ("old2", 1), ("new1", 1), ("new2", 4)]:
        build(benchdb, name, f"-DPACKING={packing}")
    answer = benchdb.json("ab", *BRIEFLY, "--param", "n=1,2", "./old{n}", "./new{n}")
    assert [row["benchmark"][:6] for row in answer["functions"]
            if row["function"] == "pack" and row["candidate"] > 2 * row["base"]] == ["./new2"]
    first, second = (name for name, in benchdb.sql("SELECT benchmark FROM benchmarks WHERE run_id = 2 ORDER BY 1"))
    assert {line.split(";")[0] for line in benchdb("export", "profile", 2).stdout.splitlines()} == {first, second}
    assert first not in benchdb("export", "profile", f"2:{second}").stdout


def test_a_slowdown_without_a_profile_ends_with_the_line_that_finds_it(benchdb):
    sides = build(benchdb, "old") + " 'a b'", build(benchdb, "new", "-DPACKING=20")
    words = shlex.split(benchdb("ab", "-r", 10, *sides, "--max-time", "1s").stdout.splitlines()[-1])
    assert words[:3] == ["benchdb", "ab", "--profile"]
    again = benchdb(*words[1:]).stdout
    assert "\npack " in again and "--profile" not in again
    assert "--profile" not in benchdb("ab", "-r", 10, *reversed(sides)).stdout
    assert shlex.split(benchdb("compare", 1, 2).stdout.splitlines()[-1]) == ["benchdb", "ab", "--profile", *sides]
    assert "--profile" not in benchdb("compare", 3, 4).stdout


def test_profiling_has_a_limit_without_max_time(benchdb):
    benchdb("ab", "--profile", "-r", 1, "sleep 1", "sleep 1")
    assert benchdb.value("SELECT max(repetition) FROM executions WHERE purpose = 'profile'") <= 5


def test_each_of_three_sides_is_set_against_the_first(benchdb):
    sides = build(benchdb, "old"), build(benchdb, "new", "-DPACKING=3"), build(benchdb, "newer", "-DPACKING=9")
    lines = benchdb("ab", *BRIEFLY, *sides).stdout.splitlines()
    assert [line.split()[2] for line in lines if line.startswith("Where")] == ["B", "C"]
    assert sum(line.startswith("pack ") for line in lines) == 2
    assert benchdb("ab", "-r", 10, *sides).stdout.splitlines()[-1].startswith("  benchdb ab --profile ")


def commits_of_shop(repository, *packings):
    shutil.copy(SOURCE, repository.path)
    return [repository.commit(packing=packing, number=number) for number, packing in enumerate(packings)]


BUILD = ("--build", "cc -O2 -pthread -DPACKING=$(cat packing) shop.c -o shop")


def test_revisions_keep_their_names_after_their_worktrees_are_gone(benchdb, repository):
    commits_of_shop(repository, 1, 3)
    benchdb("ab", *BRIEFLY, "--revs", "HEAD~,HEAD", *BUILD, "--", "./shop", cwd=repository.path)
    assert named(benchdb.json("compare", 1, 2)) == {"pack": "worse"}


def test_bisect_names_the_commit_and_the_function(benchdb, repository):
    commits = commits_of_shop(repository, 1, 1, 20, 20)
    answer = benchdb.json("bisect", "--profile", "--max-time", "1s", commits[0], commits[-1], *BUILD, "--", "./shop",
                          cwd=repository.path)
    assert answer["commit"] == commits[2]
    assert named(answer) == {"pack": "worse"}
    assert benchdb.sql("SELECT DISTINCT git_commit FROM profiles JOIN runs USING (run_id) ORDER BY run_id") == [
        (commits[1],), (commits[2],)]


def test_profiles_are_merged_renamed_and_removed(benchdb, tmp_path_factory):
    other = Benchdb(tmp_path_factory.mktemp("other"))
    other("ab", *BRIEFLY, build(other, "old"), build(other, "new", "-DPACKING=3"))
    profile(benchdb, build(benchdb, "shop", "-Dpick=unique_name"))
    benchdb("merge", other.db)
    benchdb("merge", other.db)
    assert own_costs(benchdb, 3) == own_costs(other, 2)
    assert benchdb("export", "profile", 3).stdout == other("export", "profile", 2).stdout
    assert named(benchdb.json("compare", 2, 3)) == {"pack": "worse"}
    benchdb("rename", "benchmark", "./new", "./shop")
    assert benchdb.sql("SELECT DISTINCT run_id FROM profiles WHERE benchmark = './shop' ORDER BY 1") == [(1,), (3,)]
    benchdb("rm", 1)
    assert b"unique_name" not in benchdb.db.read_bytes()
    assert own_costs(benchdb, 3) == own_costs(other, 2)
    benchdb.assert_intact()


@pytest.mark.parametrize("damage", ["UPDATE profile_frame SET caller = number", "UPDATE profile SET executions = -1",
                                    "UPDATE profile_function SET costs = x'80'"])
def test_a_damaged_profile_is_refused_by_name(benchdb, damage):
    profile(benchdb, build(benchdb, "shop"))
    benchdb.sql(damage)
    assert "the profile of run 1 is damaged" in benchdb("export", "profile", status=4).stderr
    benchdb("rm", 1)


def test_a_stripped_program_against_one_with_names_is_one_row(benchdb):
    answer = benchdb.json("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-s", "-DPACKING=3"))
    assert named(answer) == {"[unnamed]": "worse"}
    assert named(benchdb.json("compare", 2, 1)) == {"[unnamed]": "better"}


def test_functions_of_one_name_in_two_files_stay_apart(benchdb):
    step = "__attribute__((noinline)) static void step(int n) { for (volatile long i = 0; i < n * 4000000L; i++); }"
    benchdb.write("library.c", step + "void work(int n) { step(n); }")
    benchdb.write("main.c", step + "void work(int); int main(int argc, char **argv) { step(5); work(argc); }")
    subprocess.run("cc -O1 -shared -fPIC library.c -o libwork.so && cc -O1 main.c ./libwork.so -o app",
                   shell=True, check=True, cwd=benchdb.folder)
    answer = benchdb.json("ab", *BRIEFLY, "./app", "./app two three")
    steps = {row["object"]: row for row in answer["functions"] if row["function"] == "step"}
    assert steps["libwork.so"]["verdict"] == "worse" and steps["app"]["verdict"] != "worse"


def test_the_table_of_functions_fits_80_columns(benchdb):
    text = benchdb("ab", *BRIEFLY, build(benchdb, "old"), build(benchdb, "new", "-DPACKING=3")).stdout
    table = text[text.index("\nWhere "):].split("\n\n")[0]
    assert "±" in table and max(map(len, table.splitlines())) <= 80


def test_a_function_of_a_stripped_library_that_both_sides_have_keeps_its_name(benchdb):
    loop = "{ for (volatile long i = 0; i < 20000000; i++); }"
    benchdb.write("library.c", f"void parse(void) {loop} __attribute__((noinline)) static void own(void) {loop}"
                  "void other(void) { own(); }")
    benchdb.write("main.c", "void parse(void), other(void); int main(int n, char **v) { n > 1 ? other() : parse(); }")
    subprocess.run("cc -O2 -s -shared -fPIC library.c -o libwork.so && cc -O1 main.c ./libwork.so -o app",
                   shell=True, check=True, cwd=benchdb.folder)
    assert named(benchdb.json("ab", *BRIEFLY, "./app", "./app other")) == {"parse": "better", "[unnamed]": "worse"}
