"""Real git repositories. Each commit reports its own cost, so nothing is timed."""

import subprocess

REPORT = ["--metric", "cost", "-e", "cs", "-r", 3, "--", "sh", "-c", "echo metric cost $(cat built) s >&$BENCHDB_FD"]
BUILD = ["--build", "cp cost built"]


class Repository:
    def __init__(self, benchdb, name):
        self.benchdb, self.path = benchdb, benchdb.folder / name
        self.path.mkdir()
        self.git("init", "-qb", "main")

    def git(self, *words):
        settings = ["-c", "user.name=t", "-c", "user.email=t@example.org", "-c", "protocol.file.allow=always"]
        return subprocess.run(["git", *settings, *words], cwd=self.path, env=self.benchdb.env, check=True,
                              capture_output=True, text=True).stdout.strip()

    def commit(self, cost=None, **files):
        for name, content in ({} if cost is None else {"cost": cost}).items() | files.items():
            (self.path / name).write_text(f"{content}\n")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "a change")
        return self.git("rev-parse", "HEAD")

    def snapshot(self):
        files = {path: path.read_bytes() for path in self.path.rglob("*") if path.is_file()}
        return files, list((self.benchdb.folder / "tmp").iterdir())


def costs(benchdb):
    return [cost for cost, in benchdb.sql("SELECT median FROM stats WHERE metric = 'cost' ORDER BY run_id")]
