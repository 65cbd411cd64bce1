-- Scratch tables for the runs that are ending.
CREATE TEMP TABLE IF NOT EXISTS closing (run_id INTEGER PRIMARY KEY);
-- One row for each value that counts, its parts added up. Sorted, so that `rank` finds any quantile.
CREATE TEMP TABLE IF NOT EXISTS total (rank INTEGER PRIMARY KEY, measurement_id, value, execution_id);
-- Where each measurement lies in `total`.
CREATE TEMP TABLE IF NOT EXISTS span (measurement_id INTEGER PRIMARY KEY, first, last, n, rough_mean);
-- How ratios are made.
CREATE TEMP TABLE IF NOT EXISTS ratio_rule (name, above, below, scale, per_clock);
-- The ratios that a benchmark's metrics allow.
CREATE TEMP TABLE IF NOT EXISTS quotient (run_id, benchmark_id, name, above, below, scale);
DELETE FROM closing;
DELETE FROM total;
DELETE FROM span;
DELETE FROM ratio_rule;
DELETE FROM quotient;
