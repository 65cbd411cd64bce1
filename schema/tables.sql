-- What the migrations make. A test keeps this current.

CREATE TABLE machine (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE benchmark (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE -- spells out the parameters
) STRICT;

CREATE TABLE former_name (
    -- What `rename` replaced. Later runs, imports and merges that use an old name get the new one.
    kind TEXT NOT NULL CHECK (kind IN ('benchmark', 'machine')),
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    PRIMARY KEY (kind, old_name)
) STRICT, WITHOUT ROWID;

CREATE TABLE metric (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    unit TEXT NOT NULL,
    direction TEXT NOT NULL CHECK (direction IN ('lower', 'higher', 'none')), noise_class TEXT NOT NULL DEFAULT 'unknown', grain REAL NOT NULL DEFAULT 0.0,
    UNIQUE (name, unit, direction)
) STRICT;

CREATE TABLE scope (
    -- A CPU, core, socket or thread that perf counted apart.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE run (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused
    uuid TEXT NOT NULL UNIQUE,
    label TEXT,
    time REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('running', 'complete', 'failed', 'interrupted')),
    command TEXT,
    machine_id INTEGER NOT NULL REFERENCES machine,
    git_commit TEXT,
    git_commit_time REAL,
    git_branch TEXT,
    git_dirty INTEGER,
    source TEXT,
    collector TEXT,
    counter_state TEXT,
    design TEXT,
    schedule TEXT,
    event_expression TEXT,
    group_size INTEGER,
    execution_count INTEGER NOT NULL DEFAULT 0,
    pairing_uuid TEXT,
    pairing_side INTEGER,
    fixed_rounds INTEGER
, mainline INTEGER NOT NULL DEFAULT 1) STRICT;

CREATE INDEX run_by_label ON run (label, time) WHERE label IS NOT NULL;

CREATE INDEX run_by_commit ON run (git_commit, git_commit_time, time) WHERE git_commit IS NOT NULL;

CREATE INDEX run_by_pairing ON run (pairing_uuid) WHERE pairing_uuid IS NOT NULL;

CREATE INDEX run_unfinished ON run (state) WHERE state = 'running';

CREATE TABLE tag (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE host_fact (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE parameter (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, benchmark_id, key)
) STRICT, WITHOUT ROWID;

CREATE INDEX parameter_by_benchmark ON parameter (benchmark_id);

CREATE TABLE event_group (
    -- The events that one execution of a repetition counts.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    group_index INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (run_id, group_index)
) STRICT, WITHOUT ROWID;

CREATE TABLE raw_block (
    -- Successive rows of perf's output. Stored one by one, they would take longer to write than their samples.
    id INTEGER PRIMARY KEY, -- rises in the order of the output
    execution_id INTEGER NOT NULL REFERENCES execution ON DELETE CASCADE,
    first_line INTEGER NOT NULL, -- the number of its first row in the execution, from 1
    lines TEXT NOT NULL          -- a JSON array of strings
) STRICT;

CREATE INDEX raw_block_by_execution ON raw_block (execution_id);

CREATE TABLE measurement (
    -- One metric of one benchmark in one run. The statistics are NULL until the run ends, or if no sample counts.
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    metric_id INTEGER NOT NULL REFERENCES metric,
    from_summary INTEGER NOT NULL DEFAULT 0, -- 1: the statistics are the source's own, and there are no samples
    n INTEGER,
    mean REAL,
    variance REAL,
    stddev REAL,
    min REAL,
    median REAL,
    max REAL,
    UNIQUE (run_id, benchmark_id, metric_id)
) STRICT;

CREATE INDEX measurement_by_benchmark ON measurement (
    benchmark_id, metric_id, run_id,
    median, mean, stddev, n -- so that a history lies together, however its runs are scattered
);

CREATE TABLE sample (
    measurement_id INTEGER NOT NULL REFERENCES measurement ON DELETE CASCADE,
    observation INTEGER NOT NULL, -- from 1; the parts of one observation add up to one value
    part INTEGER NOT NULL,        -- from 0
    execution_id INTEGER REFERENCES execution,
    value REAL,
    in_stats INTEGER NOT NULL,
    status INTEGER NOT NULL, -- 0 ok, 1 not counted, 2 not supported
    running_pct REAL,
    first_slice INTEGER,     -- if not NULL, this row stands for a range of slices, and its value is the sum
    last_slice INTEGER,      -- of those that are in_stats
    PRIMARY KEY (measurement_id, observation, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE slice (
    -- A sample of one CPU or one interval. They come by the million, and appending is twice as fast as a keyed insert.
    id INTEGER PRIMARY KEY,
    value REAL,
    in_stats INTEGER NOT NULL,
    status INTEGER NOT NULL,
    running_pct REAL,
    scope_id INTEGER REFERENCES scope,
    interval_s REAL
) STRICT;

CREATE TABLE ratio (
    -- Worked out from the samples when a run ends.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    name TEXT NOT NULL,
    value REAL NOT NULL,
    same_execution INTEGER NOT NULL,
    PRIMARY KEY (run_id, benchmark_id, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX ratio_by_benchmark ON ratio (benchmark_id);

CREATE TABLE caveat (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER REFERENCES benchmark,
    metric TEXT, -- a name, since a caveat may be about an event that gave no measurement
    kind TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT;

CREATE INDEX caveat_by_run ON caveat (run_id);

CREATE INDEX caveat_by_benchmark ON caveat (benchmark_id) WHERE benchmark_id IS NOT NULL;

CREATE TABLE comparison (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    time REAL NOT NULL,
    deciding_metric TEXT NOT NULL,
    threshold REAL NOT NULL, -- a fraction
    noise REAL,              -- a fraction; NULL unless the user gave it
    summary TEXT NOT NULL    -- the verdict in a sentence
, letter TEXT NOT NULL DEFAULT 'B') STRICT;

CREATE TABLE comparison_run (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    side TEXT NOT NULL CHECK (side IN ('base', 'candidate')),
    run_id INTEGER NOT NULL REFERENCES run,
    PRIMARY KEY (comparison_id, side, run_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX comparison_run_by_run ON comparison_run (run_id);

CREATE TABLE comparison_result (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    base_benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark, -- the candidate's
    metric_id INTEGER NOT NULL REFERENCES metric,
    base REAL,
    candidate REAL,
    ratio REAL,
    ratio_low REAL,
    ratio_high REAL,
    n_base INTEGER,
    n_candidate INTEGER,
    method TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('better', 'worse', 'same', 'inconclusive')), decides INTEGER NOT NULL DEFAULT 0, confidence REAL, why TEXT,
    PRIMARY KEY (comparison_id, ordinal)
) STRICT, WITHOUT ROWID;

CREATE INDEX comparison_result_by_benchmark ON comparison_result (benchmark_id);

CREATE TABLE comparison_caveat (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (comparison_id, ordinal)
) STRICT, WITHOUT ROWID;

CREATE TABLE change_point (
    -- The latest findings of `changes`, which can always work them out again.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE, -- the first run at the new level
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    metric_id INTEGER NOT NULL REFERENCES metric,
    kind TEXT NOT NULL CHECK (kind IN ('step', 'latest')),
    previous_run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    level_before REAL NOT NULL,
    level_after REAL NOT NULL,
    ratio REAL,
    PRIMARY KEY (run_id, benchmark_id, metric_id, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX change_point_by_benchmark ON change_point (benchmark_id, metric_id);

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

CREATE INDEX execution_by_run ON execution (run_id);

CREATE INDEX execution_by_benchmark ON execution (benchmark_id);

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

CREATE INDEX run_benchmark_by_benchmark ON run_benchmark (benchmark_id);

CREATE INDEX run_benchmark_by_parent ON run_benchmark (parent_id) WHERE parent_id IS NOT NULL;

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
