-- Steadiness is judged on wall-time or, for a benchmark without it, on its other times and rates.
WITH judged AS (
    SELECT m.*, metric.name
    FROM measurement m CROSS JOIN metric ON metric.id = m.metric_id
    WHERE m.run_id IN closing AND m.n >= 3 AND m.mean > 0
      AND (metric.name = 'wall-time'
           OR (metric.unit = 's' OR metric.unit GLOB '*/s') AND metric.name NOT IN ('user-time', 'system-time')
              AND NOT EXISTS (SELECT 1 FROM measurement other CROSS JOIN metric ON metric.id = other.metric_id
                              WHERE other.run_id = m.run_id AND other.benchmark_id = m.benchmark_id
                                AND metric.name = 'wall-time'))
      AND m.stddev > 0.05 * m.mean
), fenced AS MATERIALIZED (
    -- An outlier lies three interquartile ranges above the upper quartile.
    SELECT judged.*, upper.rank AS upper_rank, last, 4 * upper.value - 3 * lower.value AS fence
    FROM judged
    LEFT JOIN span ON span.measurement_id = judged.id AND span.n >= 8
    LEFT JOIN total lower ON lower.rank = first + span.n / 4
    LEFT JOIN total upper ON upper.rank = last - span.n / 4
), found AS (
    -- Outliers matter where they move the mean by 3%.
    SELECT *, (SELECT iif(sum(value - median) > 0.03 * mean * n, count(*), 0)
               FROM total WHERE rank BETWEEN upper_rank AND last AND value > fence) AS outliers
    FROM fenced
)
INSERT INTO caveat (run_id, benchmark_id, metric, kind, message)
SELECT run_id, benchmark_id, name, iif(outliers, 'outliers', 'unstable'),
       iif(outliers,
           printf('%d of %d values of %s %s far above the rest, up to %.1f times the median; trust the median, and '
                  || 'try --warmup or a quieter machine', outliers, n, name, iif(outliers = 1, 'is', 'are'), max / median),
           printf('%s varies by %.0f%% of its mean; take more repetitions, and see `benchdb doctor` for sources of noise',
                  name, 100 * stddev / mean))
FROM found
-- Three or four values of a short command often spread widely for no reason that lasts.
WHERE outliers OR n >= 5 AND stddev > 0.1 * mean OR stddev > 0.25 * mean AND stddev > 0.01;

INSERT INTO caveat (run_id, kind, message)
SELECT id, 'add_counter_repetitions', 'a single repetition shows nothing of the spread; measure three or more (-r 3)'
FROM run
WHERE id IN closing AND state = 'complete'
  AND NOT EXISTS (SELECT 1 FROM execution WHERE run_id = run.id AND repetition > 1 AND NOT warmup)
  AND (EXISTS (SELECT 1 FROM event_group WHERE run_id = run.id AND group_index = 2)
       OR NOT EXISTS (SELECT 1 FROM measurement WHERE run_id = run.id AND (n > 1 OR from_summary AND n IS NULL)));
