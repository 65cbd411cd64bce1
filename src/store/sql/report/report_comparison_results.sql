SELECT base_benchmark.name, benchmark.name, base, candidate, n_base, n_candidate, ratio, ratio_low, ratio_high,
       method, verdict, decides, confidence, why, metric.name, unit, direction, noise_class, grain
FROM comparison_result
JOIN metric ON metric.id = metric_id
JOIN benchmark base_benchmark ON base_benchmark.id = base_benchmark_id
JOIN benchmark ON benchmark.id = benchmark_id
WHERE comparison_id = :comparison_id AND (:benchmark_id IS NULL OR :benchmark_id IN (benchmark_id, base_benchmark_id))
ORDER BY ordinal;
