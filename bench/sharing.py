#!/usr/bin/env python3
"""push and pull of one more run, with 10,000 on the ref, beside git's own push and pull of one small file."""

import statistics
import time
from pathlib import Path

from harness import figure, output, parser, scratch


def main() -> None:
    args = parser(__doc__).parse_args()
    runs = 200 if args.quick else 10_000
    with scratch() as folder:
        def git(clone: str, *words: str | Path) -> None:
            output(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.org", *words], folder / clone)

        def benchdb(clone: str, *words: str) -> None:
            output([args.build / "benchdb", "--db", folder / f"{clone}.db", *words], folder / clone)

        def timed(tool: str, clone: str, *words: str) -> float:
            start = time.perf_counter()
            (git if tool == "git" else benchdb)(clone, *words)
            return time.perf_counter() - start

        git(".", "init", "--bare", "-b", "main", "remote.git")
        for clone in "writer", "reader":
            git(".", "clone", f"file://{folder}/remote.git", clone)
        rows = (f"{run},{1.6e9 + 3600 * run:.0f},b{benchmark},wall-time,{1 + (run * 31 + sample * 7) % 97 / 1000},s\n"
                for run in range(runs) for benchmark in range(3) for sample in range(10))
        (folder / "runs.csv").write_text("run_id,time,benchmark,metric,value,unit\n" + "".join(rows))
        benchdb("writer", "import", "../runs.csv")
        figure(f"first push of {runs} runs", f"{timed('benchdb', 'writer', 'push'):.1f} s")
        figure(f"first pull of {runs} runs", f"{timed('benchdb', 'reader', 'pull'):.1f} s")
        size = sum(path.stat().st_size for path in (folder / "remote.git/objects").rglob("*") if path.is_file())
        figure("on the remote, for each run of 30 samples", f"{size / runs / 1000:.1f} kB")
        times: dict[tuple[str, str], list[float]] = {}
        for number in range(11):
            benchdb("writer", "run", "-r", "10", "true")
            (folder / "writer/file").write_text(str(number))
            git("writer", "add", "file")
            git("writer", "commit", "-m", "One more")
            for command, clone, refspec in ("push", "writer", "HEAD:main"), ("pull", "reader", "main"):
                times.setdefault((command, "benchdb"), []).append(timed("benchdb", clone, command))
                times.setdefault((command, "git"), []).append(timed("git", clone, command, "origin", refspec))
        for command in "push", "pull":
            ours, gits = (statistics.median(times[command, tool]) for tool in ("benchdb", "git"))
            figure(f"{command} of one more", f"{ours:.2f} s, {ours / gits:.1f}x git", "under 1 s", ours < 1)


if __name__ == "__main__":
    main()
