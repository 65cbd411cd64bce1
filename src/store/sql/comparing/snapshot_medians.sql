-- Newest first, straight from the index. The caller stops when it has enough, and the inner limit bounds the search
-- among other machines' runs.
SELECT m.median, run.time, run.pairing_uuid,
       coalesce(run.command, '')
           || coalesce((SELECT value FROM host_fact WHERE run_id = run.id AND key = 'executable_hash'), '')
FROM (SELECT run_id, coalesce(median, mean) AS median
      FROM measurement
      WHERE benchmark_id = :benchmark_id AND metric_id = :metric_id
      ORDER BY run_id DESC
      LIMIT 5000) AS m
CROSS JOIN run ON run.id = m.run_id
WHERE m.median IS NOT NULL
  AND run.state = 'complete'
  AND run.machine_id = (SELECT id FROM machine WHERE name = :machine)
  AND coalesce(run.pairing_uuid, run.uuid) NOT IN (SELECT coalesce(compared.pairing_uuid, compared.uuid)
                                                   FROM json_each(:left_out) AS item
                                                   CROSS JOIN run AS compared ON compared.id = item.value);
