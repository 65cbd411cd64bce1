INSERT INTO total (measurement_id, value, execution_id)
SELECT measurement_id, sum(value) AS whole, execution_id
FROM sample
WHERE measurement_id IN (SELECT id FROM measurement WHERE run_id IN closing) AND in_stats
GROUP BY measurement_id, observation
ORDER BY measurement_id, whole;

INSERT INTO span (measurement_id, first, last, n, rough_mean)
SELECT measurement_id, min(rank), max(rank), count(*), avg(value)
FROM total
GROUP BY measurement_id;

-- Subtracting the rough mean first keeps the digits of the variance, and what is left over corrects both.
UPDATE measurement
SET (n, mean, variance, min, median, max) = (
    SELECT n,
           rough_mean + avg(value - rough_mean),
           max(0.0, sum((value - rough_mean) * (value - rough_mean))
                    - sum(value - rough_mean) * avg(value - rough_mean)) / nullif(n - 1, 0),
           min(value),
           avg(value) FILTER (WHERE rank IN ((first + last) / 2, (first + last + 1) / 2)),
           max(value)
    FROM span CROSS JOIN total ON rank BETWEEN first AND last
    WHERE span.measurement_id = measurement.id)
WHERE id IN (SELECT measurement_id FROM span);

UPDATE measurement SET stddev = sqrt(variance) WHERE id IN (SELECT measurement_id FROM span WHERE n > 1);
