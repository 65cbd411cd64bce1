SELECT m.id, m.benchmark_id, from_summary, coalesce(primary_metric = metric.name, true),
       m.n, mean, stddev, min, median, max, variance,
       metric.name, unit, direction, noise_class, grain
FROM measurement m
CROSS JOIN metric ON metric.id = metric_id
LEFT JOIN run_benchmark own ON own.run_id = m.run_id AND own.benchmark_id = m.benchmark_id
WHERE m.run_id = :run;
