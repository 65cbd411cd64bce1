DROP TABLE temp.run_map;
DROP TABLE temp.execution_map;
DROP TABLE temp.measurement_map;
DROP TABLE temp.slice_map;
DROP TABLE temp.machine_map;
DROP TABLE temp.benchmark_map;
DROP TABLE temp.metric_map;
DROP TABLE temp.scope_map;
DROP TABLE IF EXISTS temp.comparison_map;
