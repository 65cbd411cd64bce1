-- The new runs of asv's files, which may have been imported here before or after they grew. One that was compared stays
-- whole.
SELECT ours FROM run_map CROSS JOIN main.run ON id = ours
WHERE source = 'asv' AND ours NOT IN (SELECT run_id FROM main.comparison_run)
ORDER BY ours;
