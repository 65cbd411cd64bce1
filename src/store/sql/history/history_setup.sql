-- A phase or a case was measured by its process's recipe.
SELECT coalesce(recipe, (SELECT recipe FROM run_benchmark WHERE run_id = own.run_id AND benchmark_id = own.parent_id)),
       primary_metric, threshold,
       EXISTS (SELECT 1 FROM run_benchmark INDEXED BY run_benchmark_by_parent
               WHERE parent_id = own.benchmark_id AND run_id = own.run_id AND kind = 'case')
FROM run_benchmark own
WHERE run_id = :run_id AND benchmark_id = :benchmark_id;
