-- In the table's own order: going by an index would jump about among the runs.
SELECT run_id, benchmark_id, metric_id, median, mean, stddev, n FROM measurement NOT INDEXED;
