-- Each benchmark of a run, its number of values, and an earlier import of its commit, machine, branch and tags
-- that has the same result or the same failure. No rows if there is no such import. A label stands for one run, which
-- must be whole.
WITH earlier AS MATERIALIZED (
    SELECT other.id
    FROM run CROSS JOIN run other ON other.git_commit = run.git_commit
    WHERE run.id = :run AND other.id < run.id AND other.machine_id = run.machine_id AND other.source = run.source
      AND run.label IS NULL AND other.label IS NULL AND other.git_branch IS run.git_branch
      AND (SELECT json_group_object(key, value) FROM tag WHERE run_id = other.id)
          = (SELECT json_group_object(key, value) FROM tag WHERE run_id = run.id)
), entry (benchmark_id, value_count, earlier_run) AS (
    SELECT benchmark_id, iif(from_summary, 1, n),
           (SELECT min(run_id) FROM measurement same
            WHERE same.run_id IN earlier AND same.benchmark_id = own.benchmark_id AND same.metric_id = own.metric_id
              AND (same.n, same.median, same.mean) IS (own.n, own.median, own.mean))
    FROM measurement own
    WHERE run_id = :run AND EXISTS (SELECT 1 FROM earlier)
    UNION ALL
    SELECT benchmark_id, 0,
           (SELECT min(run_id) FROM caveat same
            WHERE same.run_id IN earlier AND +same.benchmark_id = own.benchmark_id AND same.kind = own.kind)
    FROM caveat own
    WHERE run_id = :run AND kind = 'workload_failed' AND EXISTS (SELECT 1 FROM earlier)
)
SELECT name, benchmark_id, sum(value_count), iif(count(earlier_run) = count(*), min(earlier_run), NULL), 0
FROM entry CROSS JOIN benchmark ON benchmark.id = benchmark_id
GROUP BY benchmark_id;
