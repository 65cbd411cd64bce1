-- How does the time follow the parameters, in the latest run that has any?
SELECT run_id, benchmark, key AS parameter, value AS setting, unit, median
FROM parameters
JOIN stats USING (run_id, benchmark)
WHERE run_id = (SELECT run_id FROM parameters ORDER BY run_id DESC LIMIT 1) AND metric = 'wall-time'
ORDER BY key, CAST(value AS REAL), value;
