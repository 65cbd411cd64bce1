-- What is known while measuring or importing is stored. The rows of format 1 get it here, as well as it can be known.

-- Rebuilt, since RENAME COLUMN fails if any view of the user's is broken.
ALTER TABLE execution RENAME TO old_execution;
CREATE TABLE execution (
    id INTEGER PRIMARY KEY, -- rises in the order of the plan
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER REFERENCES benchmark,
    group_index INTEGER NOT NULL,
    repetition INTEGER NOT NULL,
    purpose INTEGER NOT NULL, -- 0 timed, 1 a warm-up, 2 for a profile
    position INTEGER,
    time REAL,
    state TEXT NOT NULL, -- planned, complete, failed, timed_out or interrupted
    exit_code INTEGER,
    signal INTEGER
) STRICT;
INSERT INTO execution (id, run_id, benchmark_id, group_index, repetition, purpose, position, time, state, exit_code, signal)
SELECT id, run_id, benchmark_id, group_index, repetition, warmup, position, time, state, exit_code, signal
FROM old_execution;
DROP TABLE old_execution;
CREATE INDEX execution_by_run ON execution (run_id);
CREATE INDEX execution_by_benchmark ON execution (benchmark_id);

ALTER TABLE run ADD COLUMN mainline INTEGER NOT NULL DEFAULT 1;
UPDATE run SET mainline = 0 WHERE git_dirty OR pairing_uuid IS NOT NULL;

ALTER TABLE metric ADD COLUMN noise_class TEXT NOT NULL DEFAULT 'unknown';
ALTER TABLE metric ADD COLUMN grain REAL NOT NULL DEFAULT 0.0;
UPDATE metric SET noise_class = iif(unit = 'B', 'work', 'speed') WHERE unit IN ('s', 'B') OR instr(unit, '/s');
WITH known (names, unit, noise, grain) AS (
    VALUES ('["user-time", "system-time"]', 's', 'speed', 0.004),
           ('["max-rss"]', 'B', 'footprint', 262144.0),
           ('["rss", "memory", "heap", "peak-memory", "max_bytes_used"]', 'B', 'footprint', 0.0),
           ('["context-switches", "cs", "cpu-migrations", "migrations", "major-faults"]', '', 'speed', 3.0),
           ('["page-faults", "faults", "minor-faults"]', '', 'work', 3.0),
           ('["instructions", "branches", "branch-instructions", "L1-dcache-loads", "L1-dcache-stores", "allocs",
              "allocations", "allocs/op"]', '', 'work', 0.0)
)
UPDATE metric SET noise_class = known.noise, grain = known.grain
FROM known, json_each(known.names) AS bare
WHERE metric.unit = known.unit
  AND (name = bare.value
       OR rtrim(name, 'ukhGHIpPSDWebRX') = bare.value || ':'
       OR rtrim(name, 'ukhGHIpPSDWebRX:') GLOB '*/' || bare.value || '/'
       OR name GLOB '*/' || bare.value || ':*/');

ALTER TABLE comparison_result ADD COLUMN decides INTEGER NOT NULL DEFAULT 0;
ALTER TABLE comparison_result ADD COLUMN confidence REAL;
ALTER TABLE comparison_result ADD COLUMN why TEXT;
ALTER TABLE comparison ADD COLUMN letter TEXT NOT NULL DEFAULT 'B';

INSERT OR IGNORE INTO host_fact (run_id, key, value) SELECT run_id, 'cpu', value FROM host_fact WHERE key = 'cpu_model';

CREATE TABLE run_benchmark (
    -- What a benchmark is in one run. A case with no parent and a single metric needs no row: they come by the million.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    kind TEXT NOT NULL CHECK (kind IN ('process', 'phase', 'case')),
    parent_id INTEGER REFERENCES benchmark, -- the measured process that it ran in
    part TEXT,                              -- its name in there
    primary_metric TEXT,
    threshold REAL,
    recipe TEXT,      -- a JSON object
    fingerprint TEXT, -- a JSON array
    PRIMARY KEY (run_id, benchmark_id)
) STRICT, WITHOUT ROWID;

-- A measured process is what was executed.
INSERT INTO run_benchmark (run_id, benchmark_id, kind, primary_metric, recipe, fingerprint)
SELECT run.id, benchmark_id, 'process', 'wall-time',
       (SELECT json_patch(json_group_object(iif(key = 'pinned_cpus', 'cpu', key), iif(key = 'shell', json('true'), value)),
                          json_object('command', command, 'name',
                                      (SELECT name FROM benchmark
                                       WHERE id = benchmark_id AND instr(name, command) <> 1)))
        FROM host_fact WHERE run_id = run.id AND key IN ('shell', 'input', 'setup', 'prepare', 'pinned_cpus')),
       (SELECT json_array(json_object('role', 'executable', 'path', path.value, 'hash', hash.value))
        FROM host_fact path JOIN host_fact hash USING (run_id)
        WHERE run_id = run.id AND path.key = 'executable' AND hash.key = 'executable_hash')
FROM run CROSS JOIN execution ON execution.run_id = run.id
WHERE source IN ('run', 'ab') AND benchmark_id IS NOT NULL
GROUP BY run.id, benchmark_id;

-- The rest of a measured run belongs to the process whose execution gave its values. Unlike a harness's case, a phase
-- always has a system-time, whatever either has been renamed to.
INSERT INTO run_benchmark (run_id, benchmark_id, kind, parent_id)
SELECT m.run_id, m.benchmark_id, iif(max(metric.name = 'system-time'), 'phase', 'case'),
       max((SELECT execution.benchmark_id FROM sample CROSS JOIN execution ON execution.id = execution_id
            WHERE measurement_id = m.id LIMIT 1))
FROM run CROSS JOIN measurement m ON m.run_id = run.id CROSS JOIN metric ON metric.id = m.metric_id
WHERE source IN ('run', 'ab')
  AND NOT EXISTS (SELECT 1 FROM run_benchmark WHERE run_id = m.run_id AND benchmark_id = m.benchmark_id)
GROUP BY m.run_id, m.benchmark_id;

-- A phase's name starts with a name that its process has or had, and a case's ends with the values of a scan.
UPDATE run_benchmark AS child
SET part = (
    SELECT iif(kind = 'phase', substr(name, coalesce(start, 0) + 1),
               substr(name, 1, length(name) - iif(substr(name, -length(scan)) = scan, length(scan), 0)))
    FROM (SELECT name,
                 (SELECT max(length(prefix)) + 1
                  FROM (SELECT process.name AS prefix FROM benchmark process WHERE id = child.parent_id
                        UNION ALL
                        SELECT old_name FROM former_name JOIN benchmark process ON process.name = new_name
                        WHERE former_name.kind = 'benchmark' AND process.id = child.parent_id)
                  WHERE substr(own.name, 1, length(prefix) + 1) = prefix || '/') AS start,
                 (SELECT group_concat('/' || key || '=' || value, '')
                  FROM (SELECT key, value, instr(own.name, '/' || key || '=') AS place
                        FROM parameter WHERE run_id = child.run_id AND benchmark_id = child.parent_id
                        ORDER BY place)) AS scan
          FROM benchmark own WHERE id = child.benchmark_id))
WHERE parent_id IS NOT NULL;

INSERT INTO run_benchmark (run_id, benchmark_id, kind)
SELECT run.id, benchmark_id, iif(source IN ('perf', 'hyperfine'), 'process', 'case')
FROM run CROSS JOIN measurement ON measurement.run_id = run.id
WHERE source IS NULL OR source NOT IN ('run', 'ab')
GROUP BY run.id, benchmark_id
HAVING count(*) > 1 OR source IN ('perf', 'hyperfine');

UPDATE run_benchmark AS own
SET primary_metric = (
    SELECT name FROM measurement CROSS JOIN metric ON metric.id = metric_id
    WHERE run_id = own.run_id AND benchmark_id = own.benchmark_id
    ORDER BY name <> 'wall-time', measurement.id LIMIT 1)
WHERE primary_metric IS NULL;

CREATE INDEX run_benchmark_by_benchmark ON run_benchmark (benchmark_id);
CREATE INDEX run_benchmark_by_parent ON run_benchmark (parent_id) WHERE parent_id IS NOT NULL;

-- The process around a harness never decided by its time.
UPDATE comparison_result AS result
SET decides = 1
WHERE (SELECT name FROM metric WHERE id = metric_id) = (SELECT deciding_metric FROM comparison WHERE id = comparison_id)
  AND NOT (metric_id IN (SELECT id FROM metric WHERE name = 'wall-time')
           AND EXISTS (SELECT 1 FROM comparison_run CROSS JOIN run_benchmark USING (run_id)
                       WHERE comparison_id = result.comparison_id AND parent_id = result.benchmark_id AND kind = 'case'));

CREATE TABLE shared_run (
    -- What this file has pushed or pulled, so that a run that is removed does not come back.
    uuid TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE function (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    object TEXT NOT NULL,
    UNIQUE (name, object)
) STRICT;

CREATE TABLE profile (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    unit TEXT NOT NULL,
    program TEXT,          -- the object that was executed
    quantum REAL NOT NULL, -- what 1 in a function's costs is in the unit
    grain REAL NOT NULL,   -- what one sample stands for; 0 if the costs were counted
    executions INTEGER NOT NULL,
    samples INTEGER NOT NULL,
    lost_samples INTEGER NOT NULL,
    UNIQUE (run_id, benchmark_id)
) STRICT;

CREATE INDEX profile_by_benchmark ON profile (benchmark_id);

CREATE TABLE profile_function (
    profile_id INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
    function_id INTEGER NOT NULL REFERENCES function,
    self REAL NOT NULL,
    total REAL NOT NULL,
    costs BLOB NOT NULL, -- its own in each execution, as LEB128 numbers; after a 0 comes how many more zeros follow
    PRIMARY KEY (profile_id, function_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE profile_frame (
    -- The tree of a profile's stacks.
    profile_id INTEGER NOT NULL REFERENCES profile ON DELETE CASCADE,
    number INTEGER NOT NULL, -- from 1
    caller INTEGER,          -- a lower number
    function_id INTEGER NOT NULL REFERENCES function,
    self REAL NOT NULL,
    PRIMARY KEY (profile_id, number)
) STRICT, WITHOUT ROWID;
