DELETE FROM change_point
WHERE benchmark_id = :benchmark_id AND metric_id = :metric_id
    AND (SELECT machine_id FROM run WHERE id = run_id) = :machine_id;
