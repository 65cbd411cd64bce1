SELECT benchmark, metric, value, same_execution
FROM derived
WHERE run_id = :number AND coalesce(benchmark = :benchmark, true);
