SELECT name FROM benchmark WHERE EXISTS (SELECT 1 FROM measurement WHERE benchmark_id = benchmark.id) ORDER BY name;
