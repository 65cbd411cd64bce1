SELECT benchmark.name, benchmark_id, kind, (SELECT name FROM benchmark WHERE id = parent_id), part, primary_metric,
       threshold, recipe, fingerprint
FROM run_benchmark CROSS JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :run_id AND benchmark_id BETWEEN :first_benchmark AND :last_benchmark;
