-- One benchmark of a run that was just imported or merged, and has no executions.
DELETE FROM sample
WHERE measurement_id IN (SELECT id FROM measurement WHERE run_id = :run AND benchmark_id = :benchmark);
DELETE FROM measurement WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM run_benchmark WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM parameter WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM change_point WHERE benchmark_id = :benchmark AND :run IN (run_id, previous_run_id);
DELETE FROM ratio WHERE run_id = :run AND benchmark_id = :benchmark;
DELETE FROM caveat WHERE run_id = :run AND +benchmark_id = :benchmark;
