SELECT comparison_id
FROM comparison_result
WHERE comparison_id = :comparison_id AND ordinal = :ordinal
  AND (base_benchmark_id, benchmark_id, metric_id, base, candidate, ratio, ratio_low, ratio_high,
       n_base, n_candidate, method, verdict, decides, confidence, why)
   IS (:base_benchmark_id, :benchmark_id, :metric_id, :base, :candidate, :ratio, :ratio_low, :ratio_high,
       :n_base, :n_candidate, :method, :verdict, :decides, :confidence, :why);
