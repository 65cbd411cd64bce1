INSERT INTO comparison_result (comparison_id, ordinal, base_benchmark_id, benchmark_id, metric_id, base, candidate,
                               ratio, ratio_low, ratio_high, n_base, n_candidate, method, verdict, decides,
                               confidence, why)
VALUES (:comparison_id, :ordinal, :base_benchmark_id, :benchmark_id, :metric_id, :base, :candidate,
        :ratio, :ratio_low, :ratio_high, :n_base, :n_candidate, :method, :verdict, :decides, :confidence, :why);
