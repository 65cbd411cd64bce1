DROP VIEW IF EXISTS benchmarks;
CREATE VIEW benchmarks AS
-- One row per run and benchmark: what it is, and how it is judged.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       kind,                        -- process, phase or case
       parent.name AS parent,       -- the measured process that a phase or a case ran in
       primary_metric,              -- what it is judged on, unless --metric says otherwise
       threshold,                   -- its own, as a fraction; NULL for the default
       recipe,                      -- of a measured process: how to run it again, as a JSON object
       fingerprint                  -- of a measured process: the files that ran, as a JSON array
FROM run_benchmark
JOIN benchmark ON benchmark.id = benchmark_id
LEFT JOIN benchmark parent ON parent.id = parent_id
UNION ALL
-- With the same types in both halves, SQLite can take a join into each.
SELECT run_id, benchmark.name, CAST('case' AS TEXT), CAST(NULL AS TEXT), metric.name, CAST(NULL AS REAL),
       CAST(NULL AS TEXT), CAST(NULL AS TEXT)
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
WHERE NOT EXISTS (SELECT 1 FROM run_benchmark WHERE run_id = m.run_id AND benchmark_id = m.benchmark_id);
