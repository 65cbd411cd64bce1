SELECT kind, benchmark.name, metric, message
FROM caveat LEFT JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :run_id AND coalesce(benchmark_id BETWEEN :first_benchmark AND :last_benchmark, true)
ORDER BY caveat.id;
