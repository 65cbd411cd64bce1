-- Whether other values were stored since this run: any or, if it has a commit, of its benchmarks at that commit.
SELECT 1
FROM run
JOIN run AS later ON later.id > run.id AND later.id < coalesce(:before, later.id + 1)
JOIN measurement AS newer ON newer.run_id = later.id
LEFT JOIN measurement AS own
       ON own.run_id = run.id AND own.benchmark_id = newer.benchmark_id AND own.metric_id = newer.metric_id
WHERE run.id = :run
  AND own.median IS NOT newer.median
  AND (run.git_commit IS NULL OR later.git_commit = run.git_commit AND own.run_id IS NOT NULL)
LIMIT 1;
