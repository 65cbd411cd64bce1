DROP VIEW IF EXISTS change_points;
CREATE VIEW change_points AS
-- One row per finding of the latest `benchdb changes`.
SELECT run.time,                                      -- the run's, in Unix seconds
       run_id,                                        -- the first run at the new level
       benchmark.name AS benchmark,                   -- its name, parameters included
       metric.name AS metric,                         -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                                   -- s, B, J, '' for a count, or the source's own
       metric.direction,                              -- which way is better: lower, higher or none
       machine.name AS machine,                       -- as in runs
       kind,                                          -- step, or latest for a newest run that is out of line
       ratio,                                         -- the new level over the old
       level_before,                                  -- in the unit
       level_after,                                   -- in the unit
       CASE WHEN direction = 'none' THEN 'changed'
            WHEN (level_after > level_before) = (direction = 'higher') THEN 'better'
            ELSE 'worse' END AS verdict, -- better, worse, or changed for a metric with no direction
       run.git_commit,                                -- the first commit at the new level
       previous_run_id,                               -- the last run at the old level
       previous.git_commit AS previous_git_commit     -- the last commit at the old level
FROM change_point m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
JOIN run ON run.id = m.run_id
JOIN run previous ON previous.id = previous_run_id
JOIN machine ON machine.id = run.machine_id;
