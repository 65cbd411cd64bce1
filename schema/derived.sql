DROP VIEW IF EXISTS derived;
CREATE VIEW derived AS
-- One row per ratio of two metrics.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       ratio.name AS metric,        -- ipc, ghz, cpus-used, watts, or branch-, cache-, l1d-, llc- or dtlb-miss-rate
       value,                       -- a miss rate is a fraction
       same_execution               -- 0: from different executions, so approximate
FROM ratio
JOIN benchmark ON benchmark.id = benchmark_id;
