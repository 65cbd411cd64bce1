-- Newest first, straight from the index. The caller stops when it has enough, and the limit bounds the search among
-- other machines' runs.
SELECT run_id, coalesce(median, mean), mean, stddev, n
FROM measurement
WHERE benchmark_id = :benchmark_id AND metric_id = :metric_id AND mean IS NOT NULL
ORDER BY run_id DESC
LIMIT 5000;
