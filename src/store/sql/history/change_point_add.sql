-- What was read may have been removed or renamed since.
INSERT OR REPLACE INTO change_point
    (run_id, benchmark_id, metric_id, kind, previous_run_id, level_before, level_after, ratio)
SELECT run_id, benchmark_id, metric_id, :kind, run.id, :level_before, :level_after, :ratio
FROM measurement, run
WHERE run_id = :run_id AND benchmark_id = :benchmark_id AND metric_id = :metric_id AND run.id = :previous_run_id;
