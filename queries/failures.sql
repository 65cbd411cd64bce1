-- Which of the latest 1,000 runs did not complete, and why?
SELECT run_id, time, state, command,
       (SELECT message FROM caveats WHERE caveats.run_id = runs.run_id AND kind = 'workload_failed') AS cause
FROM runs
WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 1000)
  AND state <> 'complete'
ORDER BY run_id DESC;
