-- Which benchmarks took longest, when last measured in the latest 1,000 runs?
SELECT benchmark, machine, max(run_id) AS run_id, unit, coalesce(median, mean) AS median
FROM history
WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 1000)
  AND metric = 'wall-time'
GROUP BY benchmark, machine
ORDER BY 5 DESC
LIMIT 50;
