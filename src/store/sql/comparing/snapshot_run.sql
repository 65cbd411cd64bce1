SELECT label, state, source, command, (SELECT name FROM machine WHERE id = machine_id), git_commit, pairing_uuid,
       time, git_dirty, fixed_rounds,
       (SELECT max(pairing_side) FROM run AS side WHERE side.pairing_uuid = run.pairing_uuid)
FROM run
WHERE id = :run_id;
