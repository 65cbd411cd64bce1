-- The host facts that stay the same from run to run until someone changes the machine.
SELECT group_concat(key || ': ' || value, char(10))
FROM host_fact
WHERE run_id = :run_id AND key IN ('cpu', 'cpu_count', 'governor', 'kernel', 'turbo', 'virtualisation');
