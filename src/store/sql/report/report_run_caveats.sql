SELECT kind, benchmark.name, metric, message
FROM caveat LEFT JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :run_id
ORDER BY caveat.id;
