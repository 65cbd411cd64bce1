-- Each benchmark of a run, its number of values, an earlier run with the same samples, and whether such a run is of
-- another commit. No two measurements give samples that agree in all these figures. A label moves on to this run, so
-- what had it does not count, unless that is of another commit.
SELECT benchmark.name, own.benchmark_id,
       (SELECT sum(iif(from_summary, 1, n)) FROM measurement WHERE run_id = :run AND benchmark_id = own.benchmark_id),
       min(earlier.id),
       max(substr(earlier.git_commit, 1, length(run.git_commit)) <> substr(run.git_commit, 1, length(earlier.git_commit)))
FROM run
CROSS JOIN measurement own ON own.run_id = run.id
CROSS JOIN benchmark ON benchmark.id = own.benchmark_id
LEFT JOIN measurement same
       ON same.benchmark_id = own.benchmark_id AND same.metric_id = own.metric_id AND same.run_id < run.id
      AND (same.n, same.median, same.mean, same.stddev) = (own.n, own.median, own.mean, own.stddev) AND own.n > 1
LEFT JOIN run earlier ON earlier.id = same.run_id AND earlier.source = 'criterion'
                     AND NOT (coalesce(earlier.label = run.label, false) AND earlier.git_commit IS run.git_commit)
WHERE run.id = :run
GROUP BY own.benchmark_id;
