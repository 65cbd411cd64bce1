-- For annotations on the history panel.
SELECT coalesce(runs.git_commit_time, runs.time) AS time,
       verdict || coalesce(': ' || round(100 * (ratio - 1), 1) || '%', '') || ' on ' || runs.machine AS text,
       kind AS tags
FROM change_points
JOIN runs USING (run_id)
WHERE benchmark = ${benchmark:sqlstring} AND metric = ${metric:sqlstring};
