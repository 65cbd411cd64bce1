-- The phases of a process that are still called after its old name.
SELECT DISTINCT part
FROM run_benchmark CROSS JOIN benchmark ON benchmark.id = benchmark_id
WHERE parent_id = :process AND kind = 'phase' AND name = :old_name || '/' || part;
