SELECT run_id, benchmark.name
FROM profile CROSS JOIN run ON run.id = run_id CROSS JOIN benchmark ON benchmark.id = benchmark_id
ORDER BY run.time DESC, run_id DESC;
