-- An imported history has a lone value in each of a million measurements, and those need no sorting.
UPDATE measurement
SET (n, mean, min, median, max) = (
    SELECT 1, value, value, value, value FROM sample WHERE measurement_id = measurement.id AND in_stats)
WHERE run_id IN closing AND NOT from_summary
  AND NOT EXISTS (SELECT 1 FROM sample
                  WHERE measurement_id = measurement.id AND (observation > 1 OR part > 0 OR execution_id IS NOT NULL));

INSERT INTO total (measurement_id, value, execution_id)
SELECT measurement_id, sum(value) AS whole, execution_id
FROM sample
WHERE measurement_id IN (SELECT id FROM measurement WHERE run_id IN closing AND mean IS NULL) AND in_stats
GROUP BY measurement_id, observation
ORDER BY measurement_id, whole;

INSERT INTO span (measurement_id, first, last, n, rough_mean)
SELECT measurement_id, min(rank), max(rank), count(*), avg(value)
FROM total
GROUP BY measurement_id;

-- Subtracting the rough mean first keeps the digits of the variance, and what is left over corrects both.
UPDATE measurement
SET (n, mean, variance, stddev, min, median, max) = (
    SELECT n, mean, variance, sqrt(variance), least, median, greatest
    FROM (SELECT n,
                 rough_mean + avg(value - rough_mean) AS mean,
                 max(0.0, sum((value - rough_mean) * (value - rough_mean))
                          - sum(value - rough_mean) * avg(value - rough_mean)) / nullif(n - 1, 0) AS variance,
                 min(value) AS least,
                 avg(value) FILTER (WHERE rank IN ((first + last) / 2, (first + last + 1) / 2)) AS median,
                 max(value) AS greatest
          FROM span CROSS JOIN total ON rank BETWEEN first AND last
          WHERE span.measurement_id = measurement.id))
WHERE id IN (SELECT measurement_id FROM span);
