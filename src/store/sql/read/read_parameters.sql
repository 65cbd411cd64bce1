SELECT benchmark.name, benchmark_id, key, value
FROM parameter CROSS JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :run_id AND benchmark_id BETWEEN :first_benchmark AND :last_benchmark;
