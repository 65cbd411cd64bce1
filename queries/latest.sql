-- What did the latest complete run measure?
SELECT benchmark, metric, unit, n, median, mean, stddev
FROM stats
WHERE run_id = (SELECT run_id FROM runs WHERE state = 'complete' ORDER BY run_id DESC LIMIT 1)
ORDER BY benchmark, metric;
