-- For a time series panel, formatted as "Time series": one line for each machine. Grafana's range is in milliseconds.
SELECT coalesce(git_commit_time, time) AS time, machine, coalesce(median, mean) AS value
FROM history
WHERE benchmark = ${benchmark:sqlstring} AND metric = ${metric:sqlstring}
    AND coalesce(git_commit_time, time) BETWEEN $__from / 1000 AND $__to / 1000
ORDER BY 1;
