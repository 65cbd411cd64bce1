-- Which caveats come up most in the latest 1,000 runs?
SELECT kind, count(DISTINCT run_id) AS runs, max(run_id) AS latest_run_id, message
FROM caveats
WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 1000)
GROUP BY kind
ORDER BY runs DESC;
