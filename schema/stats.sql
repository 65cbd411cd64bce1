DROP VIEW IF EXISTS stats;
CREATE VIEW stats AS
-- One row per run, benchmark and metric that has a value. Written when the run ends.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       metric.name AS metric,       -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                 -- s, B, J, '' for a count, or the source's own
       metric.direction,            -- which way is better: lower, higher or none
       n,                           -- number of values; NULL if a summary does not say
       mean,                        -- in the unit
       variance,                    -- of the sample, over n - 1; NULL for one value
       stddev,                      -- its square root
       min,                         -- the least value
       median,                      -- the middle value, or the mean of the middle two
       max,                         -- the greatest value
       from_summary                 -- 1: these are the source's own figures, and it has no samples
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
WHERE mean IS NOT NULL;
