-- The names that only removed runs used.
DELETE FROM benchmark
WHERE NOT EXISTS (SELECT 1 FROM measurement WHERE benchmark_id = benchmark.id)
  AND NOT EXISTS (SELECT 1 FROM run_benchmark WHERE benchmark_id = benchmark.id)
  AND NOT EXISTS (SELECT 1 FROM execution WHERE benchmark_id = benchmark.id)
  AND NOT EXISTS (SELECT 1 FROM parameter WHERE benchmark_id = benchmark.id)
  AND NOT EXISTS (SELECT 1 FROM caveat WHERE benchmark_id = benchmark.id);
DELETE FROM machine WHERE id NOT IN (SELECT machine_id FROM run);
DELETE FROM metric WHERE id NOT IN (SELECT metric_id FROM measurement);
DELETE FROM function WHERE id NOT IN (SELECT function_id FROM profile_function);
DELETE FROM scope WHERE id NOT IN (SELECT scope_id FROM slice WHERE scope_id IS NOT NULL);
DELETE FROM former_name
WHERE (kind = 'benchmark' AND new_name NOT IN (SELECT name FROM benchmark))
   OR (kind = 'machine' AND new_name NOT IN (SELECT name FROM machine));
