DROP VIEW IF EXISTS caveats;
CREATE VIEW caveats AS
-- One row per reason to doubt a run.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- NULL if it concerns the whole run
       metric,                      -- NULL if it concerns every metric
       kind,                        -- a fixed name, such as multiplexed
       message                      -- what is wrong and what to do about it
FROM caveat
LEFT JOIN benchmark ON benchmark.id = benchmark_id;
