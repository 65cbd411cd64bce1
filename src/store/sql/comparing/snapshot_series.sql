SELECT m.id, benchmark.name, m.benchmark_id, metric.name, metric.unit, metric.direction, m.metric_id,
       m.from_summary AND m.mean IS NOT NULL, m.n, m.mean, m.stddev, m.median
FROM measurement AS m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
WHERE m.run_id = :run_id
ORDER BY +m.id;
