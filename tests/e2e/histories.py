"""Made-up histories, stored through `import`."""

import csv
import hashlib
import io
import random

DAY = 86400
START = 1767225600  # 2026-01-01 UTC


def noisy(*levels, seed=1):
    """Values within 1% of each (count, level) in turn."""
    chance = random.Random(seed)
    return [level * chance.uniform(0.99, 1.01) for count, level in levels for _ in range(count)]


def commit(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def import_rows(benchdb, rows, *options):
    text = io.StringIO()
    table = csv.DictWriter(text, list(rows[0]))
    table.writeheader()
    table.writerows(rows)
    return benchdb.json("import", "--from", "table", *options, "-", input=text.getvalue())["run_ids"]


def import_series(benchdb, series, *options, first=0, **columns):
    """Stores {benchmark: values}, a run and a commit a day, and returns the run ids."""
    rows = [{"benchmark": name, "value": value, "run": day, "time": START + day * DAY, "commit": commit(day), **columns}
            for name, values in series.items() for day, value in enumerate(values, first)]
    return import_rows(benchdb, sorted(rows, key=lambda row: row["run"]), *options)
