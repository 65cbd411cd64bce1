#!/usr/bin/env python3
"""What it costs to execute a static no-op 2,000 times and store it, beside hyperfine and perf stat."""

import json
import statistics

from harness import Command, figure, output, parser, peer, race, scratch

EVENTS = "task-clock,page-faults"


def main() -> None:
    options = parser(__doc__).parse_args()
    count, rounds = (2000, 3) if options.quick else (2000, 9)
    noop = options.build / "workloads" / "noop"
    with scratch() as folder:
        benchdb: Command = [options.build / "benchdb", "--db", folder / "results.db"]
        commands: dict[str, Command] = {
            "benchdb": [*benchdb, "run", "-r", str(count), "-e", EVENTS, "--", noop],
            "hyperfine": [peer("hyperfine"), "-N", "-r", str(count), "--export-json", folder / "peer.json", noop],
            "perf": [peer("perf"), "stat", "-r", str(count), "-e", EVENTS, "--", noop],
        }
        reported: list[float] = []

        def keep_hyperfines_figure(name: str) -> None:
            if name == "hyperfine" and (folder / "peer.json").exists():
                reported.append(json.loads((folder / "peer.json").read_text())["results"][0]["median"])

        times = race(commands, rounds, keep_hyperfines_figure)
        keep_hyperfines_figure("hyperfine")
        stats = json.loads(output([*benchdb, "export", "stats", "--format", "json"]))
        start_up = race({"run": [*benchdb, "run", "--", noop]}, 20).median("run")

    for name in commands:
        figure(f"{name}, whole process, per execution", f"{times.median(name) / count * 1e6:.0f} us")
    for name, target in (("perf", 2), ("hyperfine", 1)):
        ratio = times.ratio(name, "benchdb")
        figure(f"times faster than {name}", f"{ratio:.2f}", f"at least {target}", ratio >= target)
    wall = statistics.median(row["median"] for row in stats if row["metric"] == "wall-time")
    theirs = statistics.median(reported)
    figure("wall time reported", f"{wall * 1e6:.0f} us", f"hyperfine {theirs * 1e6:.0f} us", wall <= theirs)
    rss = max(row["max"] for row in stats if row["metric"] == "max-rss")
    figure("highest max-rss reported", f"{rss / 1e6:.2f} MB", "under 1 MB", rss < 1e6)
    figure("a default run of the no-op, whole process", f"{start_up * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
