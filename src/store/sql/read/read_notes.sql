-- The first column tells a tag from a fact.
SELECT 0, key, value FROM host_fact WHERE run_id = :run_id
UNION ALL
SELECT 1, key, value FROM tag WHERE run_id = :run_id;
