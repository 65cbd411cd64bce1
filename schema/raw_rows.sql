DROP VIEW IF EXISTS raw_rows;
CREATE VIEW raw_rows AS
-- One row per row of perf's output: as perf wrote it, or in perf's CSV form for the native collector.
SELECT run_id,                               -- joins to runs
       execution_id,                         -- joins to executions
       group_index,                          -- as in executions
       repetition,                           -- as in executions
       first_line + each.key AS line_number, -- its place among its execution's rows, from 1
       each.value AS line                    -- without the line break
FROM execution
JOIN raw_block ON raw_block.execution_id = execution.id
JOIN json_each(raw_block.lines) AS each;
