INSERT INTO closing (run_id) VALUES (:run);
