CREATE TEMP TABLE profile_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO profile_map
SELECT id, row_number() OVER (ORDER BY id) + (SELECT coalesce(max(id), 0) FROM main.profile)
FROM source.profile
WHERE run_id IN (SELECT theirs FROM run_map);

INSERT OR IGNORE INTO main.function (name, object)
SELECT name, object
FROM source.function
WHERE id IN (SELECT function_id FROM profile_map CROSS JOIN source.profile_function ON profile_id = theirs);
CREATE TEMP TABLE function_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO function_map SELECT a.id, b.id FROM source.function a JOIN main.function b USING (name, object);

INSERT INTO main.profile (id, run_id, benchmark_id, unit, program, quantum, grain, executions, samples, lost_samples)
SELECT p.ours, r.ours, b.ours, unit, program, quantum, grain, executions, samples, lost_samples
FROM profile_map p
CROSS JOIN source.profile ON id = p.theirs
LEFT JOIN run_map r ON r.theirs = run_id
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id;

INSERT INTO main.profile_function (profile_id, function_id, self, total, costs)
SELECT p.ours, f.ours, self, total, costs
FROM profile_map p
CROSS JOIN source.profile_function ON profile_id = p.theirs
LEFT JOIN function_map f ON f.theirs = function_id;

INSERT INTO main.profile_frame (profile_id, number, caller, function_id, self)
SELECT p.ours, number, caller, f.ours, self
FROM profile_map p
CROSS JOIN source.profile_frame ON profile_id = p.theirs
LEFT JOIN function_map f ON f.theirs = function_id;

DROP TABLE temp.profile_map;
DROP TABLE temp.function_map;
