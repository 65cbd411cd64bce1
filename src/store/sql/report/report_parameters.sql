SELECT key, value FROM parameter WHERE run_id = :run_id AND benchmark_id = :benchmark_id;
