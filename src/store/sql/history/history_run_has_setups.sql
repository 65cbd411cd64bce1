SELECT 1 FROM run_benchmark WHERE run_id = :run_id LIMIT 1;
