-- The same means as the view `stats` has, from the samples.
SELECT source, run_id, benchmark, metric, count() AS n, avg(whole) AS mean
FROM (
    SELECT source, run_id, benchmark, metric, sum(value) AS whole
    FROM samples FINAL
    WHERE in_stats
    GROUP BY source, run_id, benchmark, metric, observation
)
GROUP BY source, run_id, benchmark, metric
ORDER BY source, run_id, benchmark, metric
