SELECT key, value FROM host_fact WHERE run_id = :number;
