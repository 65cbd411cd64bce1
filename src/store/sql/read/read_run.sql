SELECT uuid, pairing_uuid, state, time, machine_id, git_commit_time, git_dirty, mainline, group_size, pairing_side,
       (SELECT max(pairing_side) FROM run AS side WHERE side.pairing_uuid = run.pairing_uuid), fixed_rounds, command,
       label, machine.name, git_commit, git_branch, source, collector,
       (SELECT value FROM host_fact WHERE run_id = run.id AND key = 'memory_grain')
FROM run CROSS JOIN machine ON machine.id = machine_id
WHERE run.id = :run_id;
