-- Whether a finished run for the record tried this benchmark at this commit on this machine.
SELECT EXISTS (
    SELECT 1
    FROM run CROSS JOIN run_benchmark ON run_id = run.id
    WHERE git_commit = :commit AND state = 'complete' AND mainline
      AND machine_id = (SELECT id FROM machine WHERE name = coalesce(
          (SELECT new_name FROM former_name WHERE kind = 'machine' AND old_name = :machine), :machine))
      AND benchmark_id = (SELECT id FROM benchmark WHERE name = coalesce(
          (SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name = :benchmark), :benchmark)));
