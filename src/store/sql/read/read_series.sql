-- In the order in which the run met them.
SELECT benchmark.name, benchmark_id, m.id, from_summary, n, mean, stddev, min, median, max, variance,
       metric_id, metric.name, unit, direction, noise_class, grain
FROM measurement m CROSS JOIN benchmark ON benchmark.id = benchmark_id CROSS JOIN metric ON metric.id = metric_id
WHERE run_id = :run_id AND benchmark_id BETWEEN :first_benchmark AND :last_benchmark
ORDER BY +m.id;
