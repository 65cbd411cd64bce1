INSERT INTO caveat (run_id, benchmark_id, metric, kind, message) VALUES (:run, :benchmark, :metric, :kind, :message);
