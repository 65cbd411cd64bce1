-- In the table's own order: going by an index would jump about in the file for every row.
SELECT run_id, benchmark_id, metric_id, median, mean, stddev, n FROM measurement;
