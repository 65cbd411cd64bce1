DROP VIEW IF EXISTS parameters;
CREATE VIEW parameters AS
-- One row per parameter of a run's benchmark.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       key,                         -- such as threads
       value                        -- always text; CAST it to sort by number
FROM parameter
JOIN benchmark ON benchmark.id = benchmark_id;
