SELECT time,
       coalesce(command, '')
           || coalesce((SELECT value FROM host_fact WHERE run_id = run.id AND key = 'executable_hash'), ''),
       coalesce(pairing_uuid, uuid)
FROM run
WHERE id = :run_id AND state = 'complete'
  AND (SELECT name FROM machine WHERE id = machine_id) = :machine
  AND NOT EXISTS (SELECT 1
                  FROM json_each(:left_out) AS item CROSS JOIN run AS compared ON compared.id = item.value
                  WHERE compared.id = run.id OR compared.pairing_uuid = run.pairing_uuid);
