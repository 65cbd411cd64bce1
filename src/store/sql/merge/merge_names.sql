-- Every key of the source gets one of ours, in tables of (theirs, ours).
CREATE TEMP TABLE run_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO run_map
SELECT id,
       row_number() OVER (ORDER BY iif(:by_time, time, 0), id)
           + coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'run'), 0)
FROM source.run
WHERE id BETWEEN coalesce(:only, -1e19) AND coalesce(:only, 1e19) AND uuid NOT IN (SELECT uuid FROM main.run);

CREATE TEMP TABLE execution_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO execution_map
SELECT id, row_number() OVER (ORDER BY id) + (SELECT coalesce(max(id), 0) FROM main.execution)
FROM source.execution
WHERE run_id IN (SELECT theirs FROM run_map);

CREATE TEMP TABLE measurement_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO measurement_map
SELECT id, row_number() OVER (ORDER BY id) + (SELECT coalesce(max(id), 0) FROM main.measurement)
FROM source.measurement
WHERE run_id IN (SELECT theirs FROM run_map);

CREATE TEMP TABLE slice_map (theirs INTEGER PRIMARY KEY, their_last, ours);
INSERT INTO slice_map
SELECT first_slice, last_slice,
       sum(last_slice - first_slice + 1) OVER (ORDER BY first_slice) - (last_slice - first_slice)
           + (SELECT coalesce(max(id), 0) FROM main.slice)
FROM measurement_map CROSS JOIN source.sample ON measurement_id = theirs
WHERE first_slice IS NOT NULL;

CREATE TEMP TABLE machine_map (theirs INTEGER PRIMARY KEY, ours, name);
INSERT INTO machine_map (theirs, name)
SELECT id, coalesce((SELECT new_name FROM main.former_name WHERE kind = 'machine' AND old_name = name), name)
FROM source.machine;
INSERT OR IGNORE INTO main.machine (name) SELECT name FROM machine_map;
UPDATE machine_map SET ours = (SELECT id FROM main.machine WHERE name = machine_map.name);

CREATE TEMP TABLE benchmark_map (theirs INTEGER PRIMARY KEY, ours, name);
INSERT INTO benchmark_map (theirs, name)
SELECT id, coalesce((SELECT new_name FROM main.former_name WHERE kind = 'benchmark' AND old_name = name), name)
FROM source.benchmark;
-- Two benchmarks of one run are not one, whatever was renamed here.
UPDATE benchmark_map
SET name = (SELECT name FROM source.benchmark WHERE id = theirs)
WHERE theirs IN (SELECT a.theirs
                 FROM benchmark_map a JOIN benchmark_map b ON a.name = b.name AND a.theirs <> b.theirs
                 WHERE EXISTS (SELECT run_id FROM source.measurement WHERE benchmark_id = a.theirs
                               INTERSECT
                               SELECT run_id FROM source.measurement WHERE benchmark_id = b.theirs));
INSERT OR IGNORE INTO main.benchmark (name) SELECT name FROM benchmark_map;
UPDATE benchmark_map SET ours = (SELECT id FROM main.benchmark WHERE name = benchmark_map.name);

INSERT INTO main.metric (name, unit, direction, noise_class, grain)
SELECT name, unit, direction, noise_class, grain FROM source.metric WHERE true
ON CONFLICT DO NOTHING;
CREATE TEMP TABLE metric_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO metric_map SELECT a.id, b.id FROM source.metric a JOIN main.metric b USING (name, unit, direction);

INSERT OR IGNORE INTO main.scope (name) SELECT name FROM source.scope;
CREATE TEMP TABLE scope_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO scope_map SELECT a.id, b.id FROM source.scope a JOIN main.scope b USING (name);
