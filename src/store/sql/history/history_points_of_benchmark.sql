SELECT run_id, benchmark_id, metric_id, median, mean, stddev, n FROM measurement WHERE benchmark_id = :benchmark_id;
