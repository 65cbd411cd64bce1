-- For a table panel: what got worse in the dashboard's range.
SELECT time, benchmark, metric, machine, kind, 100 * (ratio - 1) AS percent, git_commit
FROM change_points
WHERE verdict = 'worse' AND time BETWEEN $__from / 1000 AND $__to / 1000
ORDER BY time DESC;
