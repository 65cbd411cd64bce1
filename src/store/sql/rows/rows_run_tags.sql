SELECT key, value FROM tag WHERE run_id = :number;
