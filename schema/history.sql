DROP VIEW IF EXISTS history;
CREATE VIEW history AS
-- One row per complete run, benchmark and metric: what a dashboard draws. Keep machines apart.
SELECT time,                        -- when the run started, in Unix seconds
       run_id,                      -- joins to runs
       label,                       -- the run's
       benchmark.name AS benchmark, -- its name, parameters included
       metric.name AS metric,       -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                 -- s, B, J, '' for a count, or the source's own
       metric.direction,            -- which way is better: lower, higher or none
       machine.name AS machine,     -- as in runs
       git_commit,                  -- as in runs
       git_commit_time,             -- as in runs
       git_branch,                  -- as in runs
       n,                           -- number of values; NULL if a summary does not say
       mean,                        -- in the unit
       stddev,                      -- NULL for one value
       median                       -- NULL if a summary does not say
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
JOIN run ON run.id = m.run_id
JOIN machine ON machine.id = run.machine_id
WHERE +state = 'complete' AND mean IS NOT NULL;
