SELECT name FROM benchmark WHERE id IN (SELECT benchmark_id FROM measurement WHERE run_id = :run);
