SELECT (SELECT count(*) FROM run_map), (SELECT count(*) FROM source.run);
