SELECT value FROM host_fact WHERE run_id = :run_id AND key = 'executable_hash';
