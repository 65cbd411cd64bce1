-- Which benchmarks vary most within a run, in the latest 1,000 runs?
SELECT benchmark, machine, count(*) AS runs, round(100 * avg(stddev / mean), 2) AS spread_pct
FROM history
WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 1000)
  AND metric = 'wall-time' AND n > 1 AND mean > 0
GROUP BY benchmark, machine
ORDER BY spread_pct DESC
LIMIT 50;
