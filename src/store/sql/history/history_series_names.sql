SELECT benchmark.name, metric.name, unit, direction
FROM benchmark, metric
WHERE benchmark.id = :benchmark_id AND metric.id = :metric_id;
