SELECT time, uuid, machine_id, machine.name, label, git_commit, git_branch, git_dirty,
       state = 'complete'
           AND (:machine_id IS NULL OR machine_id = :machine_id)
           AND (:branch IS NULL OR git_branch = :branch)
           AND (:before IS NULL OR time < :before),
       git_commit_time
FROM run JOIN machine ON machine.id = machine_id
WHERE run.id = :run_id;
