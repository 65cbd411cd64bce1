-- How well did the latest 50 runs use the CPU: instructions per cycle, clock speed and miss rates?
SELECT run_id, benchmark,
       round(max(value) FILTER (WHERE metric IN ('ipc', 'ipc:u')), 3) AS ipc,
       round(max(value) FILTER (WHERE metric IN ('ghz', 'ghz:u')), 3) AS ghz,
       round(max(value) FILTER (WHERE metric = 'cpus-used'), 3) AS cpus_used,
       round(100 * max(value) FILTER (WHERE metric GLOB 'branch-miss-rate*'), 3) AS branch_miss_pct,
       round(100 * max(value) FILTER (WHERE metric GLOB 'cache-miss-rate*'), 3) AS cache_miss_pct
FROM derived
WHERE run_id IN (SELECT run_id FROM runs ORDER BY run_id DESC LIMIT 50)
GROUP BY run_id, benchmark
ORDER BY run_id DESC, benchmark;
