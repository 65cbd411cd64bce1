-- The first column tells a caveat from a fact about the set-up.
SELECT 0, key, value, NULL, NULL FROM host_fact WHERE run_id = :run_id
UNION ALL
SELECT 0, 'tag ' || key, value, NULL, NULL FROM tag WHERE run_id = :run_id
UNION ALL
SELECT 1, kind, message, (SELECT name FROM benchmark WHERE id = benchmark_id), metric FROM caveat WHERE run_id = :run_id;
