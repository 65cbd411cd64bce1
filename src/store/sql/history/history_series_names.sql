SELECT benchmark.name, metric.name, unit, direction, noise_class, grain
FROM benchmark, metric
WHERE benchmark.id = :benchmark_id AND metric.id = :metric_id;
