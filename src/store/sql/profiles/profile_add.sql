INSERT INTO profile (run_id, benchmark_id, unit, program, quantum, grain, executions, samples, lost_samples)
VALUES (:run, :benchmark, :unit, :program, :quantum, :grain, :executions, :samples, :lost_samples)
RETURNING id;
