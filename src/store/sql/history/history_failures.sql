-- Benchmarks that were tried and gave no value, unless a later run of that commit on that machine has made up for it.
WITH tried (run_id, benchmark_id) AS (
    SELECT run_id, benchmark_id FROM caveat
    WHERE kind = 'workload_failed' AND benchmark_id IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM measurement
                      WHERE run_id = caveat.run_id AND benchmark_id = caveat.benchmark_id AND mean IS NOT NULL)
    UNION
    SELECT run_id, benchmark_id FROM run CROSS JOIN run_benchmark ON run_id = run.id
    WHERE state IN ('failed', 'interrupted') AND parent_id IS NULL
)
SELECT run.id, benchmark.name
FROM tried
CROSS JOIN run ON run.id = tried.run_id
CROSS JOIN benchmark ON benchmark.id = tried.benchmark_id
WHERE (:benchmark_id IS NULL OR benchmark.id = :benchmark_id
       OR EXISTS (SELECT 1 FROM run_benchmark WHERE benchmark_id = :benchmark_id AND parent_id = benchmark.id))
  AND NOT EXISTS (SELECT 1 FROM measurement m CROSS JOIN run later ON later.id = m.run_id
                  WHERE m.benchmark_id = benchmark.id AND mean IS NOT NULL AND later.state = 'complete'
                    AND later.mainline >= run.mainline AND later.machine_id = run.machine_id
                    AND later.git_commit IS run.git_commit AND later.time >= run.time);
