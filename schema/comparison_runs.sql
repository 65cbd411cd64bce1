DROP VIEW IF EXISTS comparison_runs;
CREATE VIEW comparison_runs AS
-- One row per run that took part in a comparison.
SELECT comparison_id, -- joins to comparisons
       side,          -- base or candidate
       run_id         -- joins to runs
FROM comparison_run;
