SELECT repetition, s.execution_id, group_index, benchmark, metric, unit, scope, interval_s, value, running_pct, status,
       in_stats
FROM samples s
LEFT JOIN (SELECT id, group_index, purpose FROM execution) e ON e.id = s.execution_id
WHERE run_id = :number AND coalesce(purpose, 0) = 0
ORDER BY repetition, s.execution_id;
