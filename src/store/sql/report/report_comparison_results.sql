SELECT metric_id, metric.name, unit, method, verdict, ratio, ratio_low, ratio_high,
       base_benchmark_id, base_benchmark.name, base, n_base,
       benchmark_id, benchmark.name, candidate, n_candidate
FROM comparison_result
JOIN metric ON metric.id = metric_id
JOIN benchmark base_benchmark ON base_benchmark.id = base_benchmark_id
JOIN benchmark ON benchmark.id = benchmark_id
WHERE comparison_id = :comparison_id AND (:benchmark_id IS NULL OR :benchmark_id IN (benchmark_id, base_benchmark_id))
ORDER BY ordinal;
