INSERT OR REPLACE INTO host_fact (run_id, key, value) VALUES (:run, :key, :value);
