SELECT side = 'candidate', run_id, label, command, git_commit, machine.name
FROM comparison_run
JOIN run ON run.id = run_id
JOIN machine ON machine.id = machine_id
WHERE comparison_id = :comparison_id;
