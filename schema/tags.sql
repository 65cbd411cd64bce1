DROP VIEW IF EXISTS tags;
CREATE VIEW tags AS
-- One row per --tag key=value.
SELECT run_id, -- joins to runs
       key,    -- unique in its run
       value   -- always text
FROM tag;
