-- How far does each benchmark's time move from one run to the next, in the latest 1,000 runs?
SELECT benchmark, machine, count(*) AS runs, round(100 * avg(abs(level / previous - 1)), 2) AS typical_move_pct
FROM (SELECT benchmark, machine, coalesce(median, mean) AS level,
             lag(coalesce(median, mean)) OVER (PARTITION BY benchmark, machine ORDER BY time) AS previous
      FROM history
      WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 1000)
        AND metric = 'wall-time')
GROUP BY benchmark, machine
HAVING count(*) > 1
ORDER BY typical_move_pct DESC
LIMIT 50;
