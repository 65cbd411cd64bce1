SELECT id FROM measurement WHERE run_id = :run_id AND benchmark_id = :benchmark_id AND metric_id = :metric_id;
