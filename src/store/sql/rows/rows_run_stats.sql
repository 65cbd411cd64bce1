-- Benchmarks in the order that the run met them; within one, benchdb's own metrics lead.
SELECT benchmark.name AS benchmark, metric.name AS metric, unit, n, mean, variance, stddev, min, median, max
FROM measurement m
CROSS JOIN benchmark ON benchmark.id = benchmark_id
CROSS JOIN metric ON metric.id = metric_id
WHERE run_id = :number AND mean IS NOT NULL AND coalesce(benchmark.name = :benchmark, true)
ORDER BY (SELECT min(id) FROM measurement WHERE run_id = m.run_id AND benchmark_id = m.benchmark_id),
         metric.name <> 'wall-time', metric.name NOT IN ('user-time', 'system-time', 'max-rss'), m.id;
