INSERT OR REPLACE INTO parameter (run_id, benchmark_id, key, value) VALUES (:run, :benchmark, :key, :value);
