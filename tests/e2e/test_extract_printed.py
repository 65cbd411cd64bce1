"""--extract takes the whole number that was printed, in the unit printed after it."""

import pytest

from importing import load, meanings, means, refusal

DIGITS, WORD = "([0-9.]+)", r"(\S+)"


@pytest.mark.parametrize("unit, group, printed, value", [
    ("s", DIGITS, "0.731 [ms] (mean)", 0.000731), ("s", DIGITS, "3 (ms)", 0.003),
    ("B/s", DIGITS, "4000 [Kbytes/sec] received", 4096000), ("req/s", DIGITS, "1367.5 [#/sec] (mean)", 1367.5),
    ("KiB/s", DIGITS, "2 MB/s", 2 ** 21), ("MiB", WORD, "3KB", 3072), ("KiB", WORD, "5B", 5), ("B", WORD, "3KB", 3000),
    ("Mbits/sec", DIGITS, "900 Mbits/sec", 9e8), ("Mbits/sec", DIGITS, "1.2 Gbits/sec", 1.2e9),
    ("Mbps", DIGITS, "1.2 Gb/s", 1.2e9), ("req/s", DIGITS, "2 ops/ms", 2000), ("ops/s", WORD, "1.2k ops/s", 1200),
    ("B/s", DIGITS, "3 MB per second", 3e6), ("MB/min", WORD, "6GB", 1e8), ("kops/s", WORD, "1.2M", 1.2e6),
    ("MB", WORD, "512M", 512e6), ("MB", WORD, "1.5G", 1.5e9), ("MiB", WORD, "2G", 2 ** 31), ("MB", WORD, "7", 7e6),
    ("cycles", DIGITS, "12 Mcycles", 12e6), ("s", DIGITS, "900us.", 9e-4), ("s", DIGITS, "1.2ms:", 0.0012),
    ("s", DIGITS, "3ms]", 0.003), ("s", WORD, '4ms"}', 0.004), ("s", DIGITS, "5 µs", 5e-6),
    ("ms", DIGITS, "12.", 0.012),
    ("ms", DIGITS, "12 min 3 max 40", 0.012), ("ms", DIGITS, "12 min=3", 0.012), ("s", DIGITS, "12 min, max 40", 720),
    ("s", DIGITS, "12 ms 3 ms", 0.012), ("ms", DIGITS, "12 in all", 0.012), ("s", DIGITS, ".5 ms", 0.0005),
    ("ms", WORD, "1m30.5s", 90.5), ("s", "(.*)", "1 h 2 m 3 s", 3723), ("", WORD, "1,234,567", 1234567),
    ("", WORD, "1.5e-05", 1.5e-5), ("", WORD, "-5", -5), ("", WORD, "93.5%", 93.5), ("", DIGITS, "100 200", 100),
    ("", DIGITS + ",", "12,345,6", 12), ("", r"\d+," + DIGITS + "$", "12,345", 345), ("", "p99:" + DIGITS, "p99:7", 7)])
def test_the_printed_value_is_stored(benchdb, unit, group, printed, value):
    load(benchdb, f"got {printed}\n", "--extract", f"x:{unit}=got {group}")
    assert means(benchdb) == {"x": pytest.approx(value)}


@pytest.mark.parametrize("printed", ["1,234,567", "1.5e-05", "1:30.50", "2m30s", "2 m 30 s", "2 min 30 s", "12,5"])
def test_a_group_that_ends_inside_a_number_is_refused(benchdb, printed):
    assert "ends inside the number" in refusal(benchdb, f"got {printed}\n", "--extract", f"x=got {DIGITS}")


@pytest.mark.parametrize("printed, before", [
    ("12", ".*"), ("1,234", ".*[^0-9]"), ("1.5e-05", ".*-"), ("1:30", ".*:"), ("2m 30", ".* "), ("-5", ""), (".5", "")])
def test_a_group_that_starts_inside_a_number_is_refused(benchdb, printed, before):
    assert "starts inside the number" in refusal(benchdb, f"got {printed} s\n", "--extract", f"x={before}([0-9]+) s")


@pytest.mark.parametrize("unit, printed", [
    ("s", "12 MB"), ("B/s", "9 Mbits/sec"), ("B", "12 kb"), ("s", "3d"), ("B", "5 MB/s"), ("req/s", "3 Mfoo/s")])
def test_a_unit_of_something_else_is_refused(benchdb, unit, printed):
    assert "not a unit of this metric" in refusal(benchdb, f"got {printed}\n", "--extract", f"x:{unit}=got {DIGITS}")


@pytest.mark.parametrize("unit", ["", "B", "MB", "MiB"])
def test_wrk_counts_bytes_in_1024s_and_the_lines_beside_it_do_not(benchdb, unit):
    load(benchdb, "  9 requests in 30.00s, 2.00GB read\nTransfer/sec: 1023.00KB\nTransfer/sec: 1.00MB\nheap 1MB\n",
         "--extract", f"read:{unit}={WORD} read", "--extract", f"sent:{unit}=sec: {WORD}",
         "--extract", f"heap=heap {WORD}")
    assert means(benchdb) == {"read": 2 ** 31, "sent": 1023.5 * 1024, "heap": 1e6}


def test_a_printed_size_does_not_say_which_way_is_better(benchdb):
    load(benchdb, "Transfer/sec: 1.50MB\n", "--extract", f"x=sec: {WORD}", "--extract", f"sent/s=sec: {WORD}")
    assert meanings(benchdb) == {"x": ("B", "none"), "sent/s": ("B", "higher")}
