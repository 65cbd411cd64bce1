DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
-- One row per run: one `run`, one side of an `ab`, or one imported result set.
SELECT run.id AS run_id,        -- never reused in this file
       uuid,                    -- the same in every file that the run is merged into
       label,                   -- from --label; need not be unique
       time,                    -- when it started, in Unix seconds
       state,                   -- running, complete, failed or interrupted
       command,                 -- as a shell would take it
       machine.name AS machine, -- --machine, else the CPU model, CPU count and virtualisation
       git_commit,              -- NULL outside a git work tree
       git_commit_time,         -- the committer date, in Unix seconds
       git_branch,              -- on a detached HEAD, the branch that holds the commit, or (detached); NULL if unknown
       git_dirty,               -- 1 if tracked files had changes
       source,                  -- the command that measured it, or the imported format
       collector,               -- native or perf
       counter_state,           -- summary_written, tool_missing or tool_failed
       pairing_uuid,            -- shared by the sides of one `ab`
       pairing_side,            -- 1 for the base of an `ab`, then 2, 3, ...
       design,                  -- point_estimate, repeated, or one of the two grouped_... designs
       schedule,                -- ungrouped, or strong_, weak_ or mixed_kernel_groups
       event_expression,        -- as asked for, without white space
       group_size,              -- from --group-size; NULL for no split
       execution_count,         -- planned executions, warm-ups included
       mainline                 -- 1 if measured for the record: no uncommitted edits, and no side of an `ab`
FROM run
JOIN machine ON machine.id = run.machine_id;
