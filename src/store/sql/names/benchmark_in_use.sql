SELECT id
FROM run
WHERE state = 'running'
  AND (EXISTS (SELECT 1 FROM execution WHERE run_id = run.id AND +benchmark_id = :old)
       OR EXISTS (SELECT 1 FROM measurement WHERE run_id = run.id AND benchmark_id = :old));
