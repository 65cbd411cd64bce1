"""What people read: rankings, scans, folded metrics, 80 columns and hyperfine's flags."""
import fcntl
import os
import pty
import re
import struct
import termios

import pytest


def on_terminal(benchdb, *args):
    leader, follower = pty.openpty()
    fcntl.ioctl(follower, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    with benchdb.start(*args, stdout=follower, env={"NO_COLOR": "1", "COLUMNS": "80", "LC_ALL": "C.UTF-8"}) as process:
        os.close(follower)
        text = b""
        with pytest.raises(OSError), open(leader, "rb", 0) as screen:
            while True:
                text += screen.read(4096)
        assert process.wait() == 0, process.stderr.read()
    return text.decode().splitlines()


def reporting(value, unit="s"):
    return f"sh -c 'echo metric cost {value} {unit} >&$BENCHDB_FD'"


def sizes(benchdb, values, unit="bytes"):
    for number, value in enumerate(values):
        benchdb("import", "--label", f"v{number}", "-", input=f"benchmark,metric,value,unit\na,m,{value},{unit}\n")
    return [f"v{number}" for number in range(len(values))]


def places(document):
    return [(row["side"], row["rank"], row["tied"], round(row["relative"], 2)) for row in document["ranking"]]


def test_three_or_more_commands_are_ranked_and_ties_marked(benchdb):
    commands = [reporting(value) for value in (4, 2, 3, 3.001)]
    document = benchdb.json("ab", "-r", 5, "--metric", "cost", *commands)
    assert places(document) == [("B", 1, False, 1), ("C", 2, True, 1.5), ("D", 2, True, 1.5), ("A", 4, False, 2)]
    assert [each["verdict"] for each in document["candidates"]] == ["better"] * 3
    assert benchdb.json("compare", 1, 2, 3, 4)["ranking"] == document["ranking"]
    lines = on_terminal(benchdb, "compare", 1, 2, 3, 4)
    assert [line.split()[:2] for line in lines[1:5]] == [["1", "B"], ["=2", "C"], ["=2", "D"], ["4", "A"]]
    assert [line.count("█") for line in lines[1:5]] == [5, 7, 7, 10] and "B is the best" in lines[6]
    assert max(map(len, lines[:7])) <= 80
    table = benchdb("compare", 1, 2, 3, 4, "--format", "markdown").stdout.split("\n\n")[0].splitlines()
    assert len(table) == 6 and len({len(re.findall(r"(?<!\\)\|", line)) for line in table}) == 1


def test_a_rate_ranks_the_highest_first_and_the_gate_is_against_the_first_side(benchdb):
    labels = sizes(benchdb, [100, 400, 25], "ops/s")
    assert places(benchdb.json("compare", *labels)) == [("B", 1, False, 1), ("A", 2, False, 4), ("C", 3, False, 16)]
    assert "tripped for C" in benchdb("compare", "--fail-on", "worse", *labels, status=1).stderr


def test_equal_sides_tie_for_first_place(benchdb):
    assert "A and C tie for first place" in benchdb("compare", *sizes(benchdb, [100, 200, 100])).stdout


def test_sides_that_cannot_be_ranked_are_compared_one_by_one(benchdb):
    labels = sizes(benchdb, [100, 0, 200])
    assert benchdb.json("compare", *labels)["ranking"] == []
    assert benchdb("compare", *labels).stdout.count("A: ") == 2


@pytest.mark.parametrize("given, values", [
    ("1..7:3", "1 4 7"), ("1..8:3", "1 4 7"), ("1..16:x2", "1 2 4 8 16"), ("-1..1", "-1 0 1"),
    ("0.7..1:0.1", "0.7 0.8 0.9 1.0"), ("-0.5..0.5:.5", "-0.5 0.0 0.5"), ("../a,1..b", "../a 1..b"),
    ("9223372036854775806..9223372036854775807:5", "9223372036854775806")])
def test_a_range_takes_a_step(benchdb, given, values):
    benchdb("run", "-r", 1, "--param", f"n={given}", "--", "true", "{n}")
    assert sorted(value for value, in benchdb.sql("SELECT value FROM parameters")) == sorted(values.split())


@pytest.mark.parametrize("given", ["1..8:0", "1..8:-1", "0..8:x2", "1..8:x1", "8..1:1", "0..1.5", "1..8:", "1..:2"])
def test_a_range_that_does_not_rise_is_refused(benchdb, given):
    assert "must rise" in benchdb("run", "--param", f"n={given}", "--", "true", "{n}", status=2).stderr


def test_a_scan_has_one_row_for_each_value(benchdb):
    text = benchdb("run", "--param", "n=1..3", "--", "true", "{n}").stdout
    assert re.findall(r"^(n=\d) .*[█▏▎▍▌▋▊▉]", text, re.M) == ["n=1", "n=2", "n=3"] and "\nmax-rss" not in text
    assert len(re.findall(r" max-rss +\d", benchdb("show", "--all").stdout)) == 3


def test_only_the_deciding_metric_has_a_row(benchdb):
    for time, size in (1, 100), (3, 200):
        benchdb("import", "-", input=f"benchmark,metric,value,unit\na,wall-time,{time},s\na,user-time,{time},s\n"
                                     f"a,size,{size},bytes\n")
    text = benchdb("compare", 1, 2).stdout
    assert text.count("worse") == 1 and "Also: size +100.0%" in text and "user-time" not in text
    assert benchdb("compare", "--all", 1, 2).stdout.count("worse") == 3


def test_a_harness_opens_with_its_own_benchmarks(benchdb):
    text = benchdb("ab", "-r", 5, "--read-output", "--shell", "echo BenchmarkX 1 5 ns/op",
                   "sleep 0.05; echo BenchmarkX 1 5 ns/op").stdout
    assert "worse" not in text and "the same" in text


def test_a_comment_leads_with_the_worst_and_stays_small(benchdb):
    for factor in 0, 1:
        rows = "".join(f"benchmark{number},size,{1000 + factor * (100 + number)},bytes\n" for number in range(2000))
        benchdb("import", "-", input="benchmark,metric,value,unit\n" + rows)
    text = benchdb("compare", 1, 2, "--format", "markdown").stdout
    assert re.search(r"benchmark\d+", text)[0] == "benchmark1999" and "the other 1900" in text and len(text) < 20000


def test_unsupported_events_are_mentioned_only_if_they_were_asked_for(benchdb):
    assert "not_supported" not in benchdb("run", "true").stdout
    if not benchdb.sql("SELECT 1 FROM caveats WHERE kind = 'not_supported' AND metric LIKE 'cycles%'"):
        pytest.skip("this machine counts cycles")
    assert "not_supported" in benchdb("show", "--all").stdout
    assert "not_supported" in benchdb("run", "-e", "cycles", "true").stdout


def test_every_help_fits_80_columns(benchdb):
    overview = benchdb("--help").stdout
    texts = [overview] + [benchdb(command, "--help").stdout for command in re.findall(r"^  (\w+)  ", overview, re.M)]
    assert len(texts) > 19 and [line for text in texts for line in text.splitlines() if len(line) > 80] == []


def test_everyday_commands_fit_80_columns(benchdb):
    for _ in range(7):
        benchdb("run", "--", "echo", *["an argument"] * 9)
    commands = (["run", "true"], ["ab", "-r", 4, "true", "sleep 0.01"], ["compare", 1, 2], ["list"], ["history"],
                ["changes"], ["doctor"], ["query"], ["show", 1])
    lines = [line for command in commands for line in on_terminal(benchdb, *command)]
    assert "\n".join(line for line in lines if len(line) > 80 and not line.lstrip().startswith("benchdb ")) == ""


@pytest.mark.parametrize("flag, advice", [
    ("--min-runs=5", "-r N"), ("--runs", "-r N"), ("-N", "no shell"), ("-m5", "-r N"), ("--shell=none", "no shell"),
    ("-L", "--param NAME=a,b,c"), ("--export-json", "--format json"), ("--ignore-failure=1", "no value"),
    ("-p", "--prepare"), ("--command-name", "--name"), ("--output=null", "--show-output")])
def test_a_flag_of_hyperfine_gets_our_spelling(benchdb, flag, advice):
    for command in "run", "ab":
        assert advice in benchdb(command, flag, "true", "true", status=2).stderr


@pytest.mark.parametrize("options", [[], ["--shell"]])
def test_several_quoted_commands_point_to_ab(benchdb, options):
    stderr = benchdb("run", *options, "echo x", "echo y", status=2).stderr
    assert f"benchdb ab {''.join(each + ' ' for each in options)}'echo x' 'echo y'" in stderr
    assert not benchdb.db.exists()


def test_the_name_of_a_shell_is_not_taken_for_a_side(benchdb):
    assert "no value" in benchdb("ab", "--shell", "bash", "echo x", "echo y", status=2).stderr


def test_a_server_from_the_setup_does_not_make_the_host_busy(benchdb):
    def is_busy(*options):
        return "busy_host" in benchdb("run", "-r", 1, *options, "--", "sleep", "0.6").stdout
    if any(is_busy() for _ in range(2)):
        pytest.skip("other programs keep this machine busy")
    server = f"for i in $(seq {4 * os.cpu_count()}); do yes >/dev/null & done"
    assert not all(is_busy("--setup", server) for _ in range(3))


def test_ab_goes_on_until_the_sides_of_a_ranking_are_told_apart(benchdb):
    """B and C are both far above A at once, but C is above B in only four rounds of five."""
    uneven = "sh -c 'echo >> log; echo metric cost $(($(wc -l < log) % 5 ? 220 : 190)) s >&$BENCHDB_FD'"
    document = benchdb.json("ab", "--metric", "cost", "--max-time", "1m", reporting(100), reporting(200), uneven)
    assert places(document) == [("A", 1, False, 1), ("B", 2, False, 2), ("C", 3, False, 2.2)]
