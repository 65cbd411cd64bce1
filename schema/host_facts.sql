DROP VIEW IF EXISTS host_facts;
CREATE VIEW host_facts AS
-- One row per fact about the machine and the set-up of a run.
SELECT run_id, -- joins to runs
       key,    -- such as cpu, kernel, governor, load or executable_hash
       value   -- always text
FROM host_fact;
