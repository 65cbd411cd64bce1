-- The host facts that stay the same from run to run until someone changes the machine.
SELECT key, value
FROM host_fact
WHERE run_id = :run_id AND key IN ('cpu', 'cpu_count', 'governor', 'kernel', 'turbo', 'virtualisation');
