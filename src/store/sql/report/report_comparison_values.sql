SELECT sum(value) AS whole
FROM comparison_run
CROSS JOIN measurement USING (run_id)
CROSS JOIN sample ON measurement_id = measurement.id
WHERE comparison_id = :comparison_id AND side = :side AND benchmark_id = :benchmark_id AND metric_id = :metric_id
    AND in_stats
GROUP BY measurement_id, observation
ORDER BY whole;
