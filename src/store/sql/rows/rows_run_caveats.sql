SELECT kind, benchmark.name AS benchmark, metric, message
FROM caveat
LEFT JOIN benchmark ON benchmark.id = benchmark_id
WHERE run_id = :number AND coalesce(benchmark.name = :benchmark, true)
ORDER BY CASE WHEN kind IN ('workload_failed', 'tool_failed', 'tool_unavailable', 'permission_denied') THEN 0
              WHEN kind = 'excluded_kernel_events' THEN 1
              WHEN kind = 'system_wide_scope' THEN 2
              WHEN kind = 'add_counter_repetitions' THEN 4
              ELSE 3 END,
         kind, caveat.id;
