INSERT INTO main.run (
    id, machine_id, uuid, label, time, state, command, git_commit, git_commit_time, git_branch, git_dirty, source,
    collector, counter_state, design, schedule, event_expression, group_size, execution_count, pairing_uuid,
    pairing_side, fixed_rounds, mainline)
SELECT r.ours, m.ours, uuid, label, time, state, command, git_commit, git_commit_time, git_branch, git_dirty, source,
       collector, counter_state, design, schedule, event_expression, group_size, execution_count, pairing_uuid,
       pairing_side, fixed_rounds, mainline
FROM run_map r CROSS JOIN source.run ON id = r.theirs LEFT JOIN machine_map m ON m.theirs = machine_id;

INSERT INTO main.tag (run_id, key, value)
SELECT ours, key, value FROM run_map CROSS JOIN source.tag ON run_id = theirs;

INSERT INTO main.host_fact (run_id, key, value)
SELECT ours, key, value FROM run_map CROSS JOIN source.host_fact ON run_id = theirs;

INSERT INTO main.event_group (run_id, group_index, events)
SELECT ours, group_index, events FROM run_map CROSS JOIN source.event_group ON run_id = theirs;

INSERT INTO main.parameter (run_id, benchmark_id, key, value)
SELECT r.ours, b.ours, key, value
FROM run_map r CROSS JOIN source.parameter ON run_id = r.theirs LEFT JOIN benchmark_map b ON b.theirs = benchmark_id;

INSERT INTO main.run_benchmark (
    run_id, benchmark_id, kind, parent_id, part, primary_metric, threshold, recipe, fingerprint)
SELECT r.ours, b.ours, kind, p.ours, part, primary_metric, threshold, recipe, fingerprint
FROM run_map r
CROSS JOIN source.run_benchmark ON run_id = r.theirs
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id
LEFT JOIN benchmark_map p ON p.theirs = parent_id;

INSERT INTO main.ratio (run_id, benchmark_id, name, value, same_execution)
SELECT r.ours, b.ours, ratio.name, value, same_execution
FROM run_map r CROSS JOIN source.ratio ON run_id = r.theirs LEFT JOIN benchmark_map b ON b.theirs = benchmark_id;

INSERT INTO main.caveat (run_id, benchmark_id, metric, kind, message)
SELECT r.ours, b.ours, metric, kind, message
FROM run_map r CROSS JOIN source.caveat ON run_id = r.theirs LEFT JOIN benchmark_map b ON b.theirs = benchmark_id
ORDER BY r.theirs, caveat.id;

INSERT INTO main.execution (
    id, run_id, benchmark_id, group_index, repetition, purpose, position, time, state, exit_code, signal)
SELECT e.ours, r.ours, b.ours, group_index, repetition, purpose, position, time, state, exit_code, signal
FROM execution_map e
CROSS JOIN source.execution ON id = e.theirs
LEFT JOIN run_map r ON r.theirs = run_id
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id;

INSERT INTO main.raw_block (execution_id, first_line, lines)
SELECT ours, first_line, lines
FROM execution_map CROSS JOIN source.raw_block ON execution_id = theirs
ORDER BY theirs, raw_block.id;

INSERT INTO main.measurement (
    id, run_id, benchmark_id, metric_id, from_summary, n, mean, variance, stddev, min, median, max)
SELECT m.ours, r.ours, b.ours, k.ours, from_summary, n, mean, variance, stddev, min, median, max
FROM measurement_map m
CROSS JOIN source.measurement ON id = m.theirs
LEFT JOIN run_map r ON r.theirs = run_id
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id
LEFT JOIN metric_map k ON k.theirs = metric_id;

INSERT INTO main.sample (
    measurement_id, observation, part, execution_id, value, in_stats, status, running_pct, first_slice, last_slice)
SELECT m.ours, observation, part, e.ours, value, in_stats, status, running_pct,
       s.ours, s.ours + (last_slice - first_slice)
FROM measurement_map m
CROSS JOIN source.sample ON measurement_id = m.theirs
LEFT JOIN execution_map e ON e.theirs = execution_id
LEFT JOIN slice_map s ON s.theirs = first_slice;

INSERT INTO main.slice (id, value, in_stats, status, running_pct, scope_id, interval_s)
SELECT m.ours + (id - m.theirs), value, in_stats, status, running_pct, s.ours, interval_s
FROM slice_map m
CROSS JOIN source.slice ON id BETWEEN m.theirs AND m.their_last
LEFT JOIN scope_map s ON s.theirs = scope_id;
