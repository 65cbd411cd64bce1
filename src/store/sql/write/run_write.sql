INSERT INTO run (
    id, uuid, label, time, state, command, machine_id, git_commit, git_commit_time, git_branch, git_dirty, source,
    collector, counter_state, design, schedule, event_expression, group_size, execution_count, pairing_uuid,
    pairing_side, fixed_rounds, mainline)
VALUES (
    :id, :uuid, :label, :time, :state, :command, :machine_id, :git_commit, :git_commit_time, :git_branch, :git_dirty,
    :source, :collector, :counter_state, :design, :schedule, :event_expression, :group_size, :execution_count,
    :pairing_uuid, :pairing_side, :fixed_rounds, :mainline)
ON CONFLICT (id) DO UPDATE SET
    uuid = :uuid, label = :label, time = :time, state = :state, command = :command, machine_id = :machine_id,
    git_commit = :git_commit, git_commit_time = :git_commit_time, git_branch = :git_branch, git_dirty = :git_dirty,
    source = :source, collector = :collector, counter_state = :counter_state, design = :design,
    schedule = :schedule, event_expression = :event_expression, group_size = :group_size,
    execution_count = :execution_count, pairing_uuid = :pairing_uuid, pairing_side = :pairing_side,
    fixed_rounds = :fixed_rounds, mainline = :mainline;
