DROP VIEW IF EXISTS samples;
CREATE VIEW samples AS
-- One row per value. Filter on run_id or benchmark to stay on an index.
-- Per-CPU and interval rows are parts: add those in_stats with the same observation before averaging.
SELECT m.run_id,                                      -- joins to runs
       execution_id,                                  -- joins to executions; NULL where the source has none
       benchmark.name AS benchmark,                   -- its name, parameters included
       metric.name AS metric,                         -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                                   -- s, B, J, '' for a count, or the source's own
       metric.direction,                              -- which way is better: lower, higher or none
       coalesce(repetition, observation) AS repetition, -- its execution's, else its place in the source
       observation,                                   -- numbers the values of a run, benchmark and metric from 1
       scope.name AS scope,                           -- the CPU, core, socket or thread; NULL for the whole
       interval_s,                                    -- the end of its interval, in seconds from the start
       CASE WHEN slice.id IS NULL THEN sample.value ELSE slice.value END
           AS value,                                  -- in the unit; NULL unless the status is ok
       coalesce(slice.running_pct, sample.running_pct)
           AS running_pct,                            -- share of the time on a counter; below 100 the value is scaled
       CASE coalesce(slice.status, sample.status) WHEN 0 THEN 'ok' WHEN 1 THEN 'not_counted' ELSE 'not_supported' END
           AS status,                                 -- ok, not_counted or not_supported
       coalesce(slice.in_stats, sample.in_stats)
           AS in_stats                                -- 0 for warm-ups, failures, perf's summary rows and duplicates
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
CROSS JOIN sample ON sample.measurement_id = m.id
LEFT JOIN execution ON execution.id = execution_id
LEFT JOIN slice ON slice.id BETWEEN first_slice AND last_slice
LEFT JOIN scope ON scope.id = scope_id;
