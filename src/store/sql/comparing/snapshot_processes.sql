SELECT name,
       (SELECT group_concat(key || '=' || value, '/') FROM parameter WHERE run_id = :run_id AND benchmark_id = benchmark.id)
FROM benchmark
WHERE id IN (SELECT benchmark_id FROM execution WHERE run_id = :run_id);
