-- Scratch tables for the runs that are ending.
CREATE TEMP TABLE IF NOT EXISTS closing (run_id INTEGER PRIMARY KEY);
-- How ratios are made.
CREATE TEMP TABLE IF NOT EXISTS ratio_rule (name, above, below, scale, per_clock);
-- The ratios that a benchmark's metrics allow.
CREATE TEMP TABLE IF NOT EXISTS quotient (run_id, benchmark_id, name, above, below, scale);
DELETE FROM closing;
DELETE FROM ratio_rule;
DELETE FROM quotient;
