SELECT benchmark.name, profile.id, unit, program, quantum, grain, executions, samples, lost_samples
FROM profile CROSS JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :run_id;
