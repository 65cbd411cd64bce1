DROP VIEW IF EXISTS executions;
CREATE VIEW executions AS
-- One row per planned start of a process, whether or not it came to be.
SELECT e.run_id,                    -- joins to runs
       e.id AS execution_id,        -- unique in the file; rises in the plan's order
       benchmark.name AS benchmark, -- its name, parameters included
       e.group_index,               -- which share of the events it counted, from 1
       repetition,                  -- from 1; the round of an `ab`; warm-ups are numbered apart
       events,                      -- the events of that share
       purpose = 1 AS warmup,       -- 1 for a warm-up, which never enters the statistics
       position,                    -- its place in its `ab` round, from 1
       time,                        -- when it started, in Unix seconds
       state,                       -- planned, complete, failed, timed_out or interrupted
       exit_code,                   -- NULL if a signal ended it
       signal,                      -- the number of that signal
       CASE purpose WHEN 0 THEN 'timed' WHEN 1 THEN 'warmup' ELSE 'profile' END
           AS purpose               -- timed, warmup or profile; only a timed one enters the statistics
FROM execution e
LEFT JOIN benchmark ON benchmark.id = e.benchmark_id
LEFT JOIN event_group g ON g.run_id = e.run_id AND g.group_index = e.group_index;
