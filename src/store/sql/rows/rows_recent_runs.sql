SELECT run_id, label, time, state, command, machine, git_commit, git_branch, git_dirty, source, execution_count,
       (SELECT count(DISTINCT benchmark_id) FROM measurement WHERE run_id = runs.run_id) AS benchmark_count,
       (SELECT iif(count(*) = 1, coalesce(median, mean), NULL)
        FROM measurement m CROSS JOIN metric ON metric.id = metric_id
        WHERE m.run_id = runs.run_id AND name = 'wall-time') AS wall_time,
       (SELECT name FROM measurement m CROSS JOIN benchmark ON benchmark.id = benchmark_id
        WHERE m.run_id = runs.run_id LIMIT 1) AS benchmark
FROM runs
WHERE run_id IN (SELECT id FROM run ORDER BY id DESC LIMIT :number)
ORDER BY run_id;
