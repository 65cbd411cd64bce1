-- One benchmark of a run that was just imported, and has no executions.
DELETE FROM sample
WHERE measurement_id IN (SELECT id FROM measurement WHERE run_id = :run AND benchmark_id = :benchmark);
DELETE FROM measurement WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM run_benchmark WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM parameter WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM ratio WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM caveat WHERE run_id = :run AND +benchmark_id = :benchmark;
