DROP TABLE temp.run_map;
DROP TABLE temp.execution_map;
DROP TABLE temp.measurement_map;
DROP TABLE temp.machine_map;
DROP TABLE temp.benchmark_map;
DROP TABLE temp.metric_map;
DROP TABLE temp.scope_map;
DROP TABLE temp.comparison_map;
