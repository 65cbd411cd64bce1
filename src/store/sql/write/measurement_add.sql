INSERT OR FAIL INTO measurement (
    id, run_id, benchmark_id, metric_id, from_summary, n, mean, variance, stddev, min, median, max)
SELECT id, run_id, benchmark_id, metric_id, from_summary, n, mean, stddev * stddev, stddev, min, median, max
FROM pending_measurement(:batch);
