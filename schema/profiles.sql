DROP VIEW IF EXISTS profiles;
CREATE VIEW profiles AS
-- One row per function of a profiled benchmark in a run. The self of its rows adds up to one execution.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       function.name AS function,   -- demangled; in brackets for what is no function, such as [kernel]
       object,                      -- the program or library that it is in; empty for none
       unit,                        -- s for time; empty for a count of instructions
       self,                        -- its own cost for one execution
       total                        -- the same with all that it calls
FROM profile
JOIN benchmark ON benchmark.id = benchmark_id
JOIN profile_function ON profile_id = profile.id
JOIN function ON function.id = function_id;
