INSERT OR REPLACE INTO tag (run_id, key, value) VALUES (:run, :key, :value);
