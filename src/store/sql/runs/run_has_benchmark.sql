SELECT 1 FROM measurement WHERE run_id = :run AND benchmark_id = (SELECT id FROM benchmark WHERE name = :name);
