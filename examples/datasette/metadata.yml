# datasette serve benchdb.db --metadata examples/datasette/metadata.yml
# Never use -i: it tells SQLite that the file does not change. The key under `databases` is the file's name.
title: Benchmarks
description: Results stored by benchdb. Values are in base units (seconds, bytes, joules) and times in Unix seconds.
databases:
  benchdb:
    tables:
      runs:
        sort_desc: run_id
      change_points:
        sort_desc: time
        facets: [verdict, kind, machine]
      comparisons:
        sort_desc: comparison_id
    queries:
      what_changed:
        title: What changed
        description: The findings of the latest `benchdb changes`, newest first.
        sql: |
          SELECT date(time, 'unixepoch') AS date, benchmark, metric, machine, kind, verdict,
                 round(100 * (ratio - 1), 1) AS percent, run_id, previous_git_commit, git_commit
          FROM change_points
          ORDER BY time DESC
      recent_runs:
        title: Recent runs
        description: The last 100 runs, those still running among them.
        sql: |
          SELECT run_id, datetime(time, 'unixepoch') AS started, state, label, command, machine, git_commit
          FROM runs
          ORDER BY run_id DESC
          LIMIT 100
      benchmark_history:
        title: The history of a benchmark
        description: Newest first on each machine. An empty metric means wall-time.
        sql: |
          SELECT machine, datetime(coalesce(git_commit_time, time), 'unixepoch') AS date, git_commit, run_id,
                 coalesce(median, mean) AS value, stddev, unit, n
          FROM history
          WHERE benchmark = :benchmark AND metric = coalesce(nullif(:metric, ''), 'wall-time')
          ORDER BY machine, coalesce(git_commit_time, time) DESC, time DESC
      run_statistics:
        title: The statistics of a run
        sql: |
          SELECT benchmark, metric, unit, n, mean, stddev, min, median, max
          FROM stats
          WHERE run_id = CAST(:run_id AS INTEGER)
