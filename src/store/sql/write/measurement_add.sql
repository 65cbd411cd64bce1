INSERT INTO measurement (run_id, benchmark_id, metric_id) VALUES (:run, :benchmark, :metric);
