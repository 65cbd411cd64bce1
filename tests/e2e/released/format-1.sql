-- A database of format 1. Never edit it: every release must open it with the view contents in format-1.json.
PRAGMA application_id = 1651401576;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE machine (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO machine VALUES(1,'example');
INSERT INTO machine VALUES(3,'unknown');
INSERT INTO machine VALUES(4,'renamed');
CREATE TABLE benchmark (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE -- spells out the parameters
) STRICT;
INSERT INTO benchmark VALUES(1,'true 1');
INSERT INTO benchmark VALUES(2,'true 2');
INSERT INTO benchmark VALUES(3,'counted');
INSERT INTO benchmark VALUES(4,'stepped');
INSERT INTO benchmark VALUES(5,'true');
INSERT INTO benchmark VALUES(6,'false');
INSERT INTO benchmark VALUES(7,'summarised');
CREATE TABLE former_name (
    -- What `rename` replaced. Later runs, imports and merges that use an old name get the new one.
    kind TEXT NOT NULL CHECK (kind IN ('benchmark', 'machine')),
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    PRIMARY KEY (kind, old_name)
) STRICT, WITHOUT ROWID;
INSERT INTO former_name VALUES('machine','m','renamed');
CREATE TABLE metric (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    unit TEXT NOT NULL,
    direction TEXT NOT NULL CHECK (direction IN ('lower', 'higher', 'none')),
    UNIQUE (name, unit, direction)
) STRICT;
INSERT INTO metric VALUES(1,'wall-time','s','lower');
INSERT INTO metric VALUES(2,'user-time','s','lower');
INSERT INTO metric VALUES(3,'system-time','s','lower');
INSERT INTO metric VALUES(4,'max-rss','B','lower');
INSERT INTO metric VALUES(5,'task-clock','s','lower');
INSERT INTO metric VALUES(6,'page-faults','','lower');
INSERT INTO metric VALUES(7,'cpu-clock','s','lower');
INSERT INTO metric VALUES(8,'cycles','','lower');
INSERT INTO metric VALUES(9,'instructions','','lower');
INSERT INTO metric VALUES(10,'branches','','lower');
CREATE TABLE scope (
    -- A CPU, core, socket or thread that perf counted apart.
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO scope VALUES(1,'CPU0');
INSERT INTO scope VALUES(2,'CPU1');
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
) STRICT;
INSERT INTO run VALUES(1,'bbc88aa8-670a-4fdf-bee0-34da37ff63d4','first',1798878114.3240387439,'complete','true ''{n}''',1,NULL,NULL,NULL,NULL,'run','native','summary_written','grouped_repeated_separate_executions','ungrouped','task-clock,page-faults',1,8,NULL,NULL,NULL);
INSERT INTO run VALUES(2,'05e1d43f-e595-8c5a-967e-71e500000000',NULL,1798878114.4514255523,'complete',NULL,4,NULL,NULL,NULL,NULL,'perf',NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO run VALUES(3,'a29e4894-2758-8a27-b5d6-876700000000','run-0',1700000000.0,'complete',NULL,4,'abc0000',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(4,'a29e4894-2758-8a27-b5d6-876700000001','run-1',1700000001.0,'complete',NULL,4,'abc0001',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(5,'a29e4894-2758-8a27-b5d6-876700000002','run-2',1700000002.0,'complete',NULL,4,'abc0002',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(6,'a29e4894-2758-8a27-b5d6-876700000003','run-3',1700000003.0,'complete',NULL,4,'abc0003',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(7,'a29e4894-2758-8a27-b5d6-876700000004','run-4',1700000004.0,'complete',NULL,4,'abc0004',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(8,'a29e4894-2758-8a27-b5d6-876700000005','run-5',1700000005.0,'complete',NULL,4,'abc0005',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(9,'a29e4894-2758-8a27-b5d6-876700000006','run-6',1700000006.0,'complete',NULL,4,'abc0006',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(10,'a29e4894-2758-8a27-b5d6-876700000007','run-7',1700000007.0,'complete',NULL,4,'abc0007',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(11,'a29e4894-2758-8a27-b5d6-876700000008','run-8',1700000008.0,'complete',NULL,4,'abc0008',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(12,'a29e4894-2758-8a27-b5d6-876700000009','run-9',1700000009.0,'complete',NULL,4,'abc0009',NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO run VALUES(13,'6fac2c81-c1fe-495e-abb8-d5f5ddf8142c',NULL,1798878114.5063216685,'complete','true',1,NULL,NULL,NULL,NULL,'ab','native','summary_written','repeated','ungrouped','task-clock',NULL,2,'7f069c2f-04a4-4680-8b6a-780bbdaad59a',1,2);
INSERT INTO run VALUES(14,'3afa601a-b996-4dba-b425-3bc95e4d5a28',NULL,1798878114.5063328743,'complete','true',1,NULL,NULL,NULL,NULL,'ab','native','summary_written','repeated','ungrouped','task-clock',NULL,2,'7f069c2f-04a4-4680-8b6a-780bbdaad59a',2,2);
INSERT INTO run VALUES(15,'7516c31b-c2f2-4ac6-826c-4313332eb3b0',NULL,1798878114.6189713477,'failed','false',1,NULL,NULL,NULL,NULL,'run','native','summary_written','point_estimate','ungrouped','task-clock',NULL,1,NULL,NULL,NULL);
INSERT INTO run VALUES(16,'96b75749-4629-831d-8da2-971b00000000',NULL,1798878114.6771461963,'complete',NULL,3,NULL,NULL,NULL,NULL,'libtest',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
CREATE TABLE tag (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;
INSERT INTO tag VALUES(1,'team','db');
CREATE TABLE host_fact (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) STRICT, WITHOUT ROWID;
INSERT INTO host_fact VALUES(1,'cpu_count','2');
INSERT INTO host_fact VALUES(1,'executable_hash','0c9f342bcfb43bd3af741db881a8629e');
INSERT INTO host_fact VALUES(13,'cpu_count','2');
INSERT INTO host_fact VALUES(13,'executable_hash','0c9f342bcfb43bd3af741db881a8629e');
INSERT INTO host_fact VALUES(13,'seed','2459758418');
INSERT INTO host_fact VALUES(14,'cpu_count','2');
INSERT INTO host_fact VALUES(14,'executable_hash','0c9f342bcfb43bd3af741db881a8629e');
INSERT INTO host_fact VALUES(14,'seed','2459758418');
INSERT INTO host_fact VALUES(15,'cpu_count','2');
INSERT INTO host_fact VALUES(15,'executable_hash','0e84d868cd3ba29a62fb2a7946663e0d');
CREATE TABLE parameter (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, benchmark_id, key)
) STRICT, WITHOUT ROWID;
INSERT INTO parameter VALUES(1,1,'n','1');
INSERT INTO parameter VALUES(1,2,'n','2');
CREATE TABLE event_group (
    -- The events that one execution of a repetition counts.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    group_index INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (run_id, group_index)
) STRICT, WITHOUT ROWID;
INSERT INTO event_group VALUES(1,1,'task-clock');
INSERT INTO event_group VALUES(1,2,'page-faults');
INSERT INTO event_group VALUES(13,1,'task-clock');
INSERT INTO event_group VALUES(14,1,'task-clock');
INSERT INTO event_group VALUES(15,1,'task-clock');
CREATE TABLE execution (
    id INTEGER PRIMARY KEY, -- rises in the order of the plan
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER REFERENCES benchmark,
    group_index INTEGER NOT NULL,
    repetition INTEGER NOT NULL,
    warmup INTEGER NOT NULL,
    position INTEGER,
    time REAL,
    state TEXT NOT NULL, -- planned, complete, failed, timed_out or interrupted
    exit_code INTEGER,
    signal INTEGER
) STRICT;
INSERT INTO execution VALUES(1,1,1,1,1,0,NULL,1798878114.3612644671,'complete',0,NULL);
INSERT INTO execution VALUES(2,1,1,2,1,0,NULL,1798878114.3702726364,'complete',0,NULL);
INSERT INTO execution VALUES(3,1,2,1,1,0,NULL,1798878114.393369913,'complete',0,NULL);
INSERT INTO execution VALUES(4,1,2,2,1,0,NULL,1798878114.3943932056,'complete',0,NULL);
INSERT INTO execution VALUES(5,1,1,1,2,0,NULL,1798878114.3951153755,'complete',0,NULL);
INSERT INTO execution VALUES(6,1,1,2,2,0,NULL,1798878114.3959548473,'complete',0,NULL);
INSERT INTO execution VALUES(7,1,2,1,2,0,NULL,1798878114.3966856002,'complete',0,NULL);
INSERT INTO execution VALUES(8,1,2,2,2,0,NULL,1798878114.4092283249,'complete',0,NULL);
INSERT INTO execution VALUES(9,2,3,1,1,0,NULL,NULL,'complete',NULL,NULL);
INSERT INTO execution VALUES(10,14,5,1,1,0,1,1798878114.5239162445,'complete',0,NULL);
INSERT INTO execution VALUES(11,13,5,1,1,0,2,1798878114.5441889762,'complete',0,NULL);
INSERT INTO execution VALUES(12,14,5,1,2,0,1,1798878114.5476951599,'complete',0,NULL);
INSERT INTO execution VALUES(13,13,5,1,2,0,2,1798878114.5532193183,'complete',0,NULL);
INSERT INTO execution VALUES(14,15,6,1,1,0,NULL,1798878114.6334815025,'failed',1,NULL);
CREATE TABLE raw_block (
    -- Successive rows of perf's output. Stored one by one, they would take longer to write than their samples.
    id INTEGER PRIMARY KEY, -- rises in the order of the output
    execution_id INTEGER NOT NULL REFERENCES execution ON DELETE CASCADE,
    first_line INTEGER NOT NULL, -- the number of its first row in the execution, from 1
    lines TEXT NOT NULL          -- a JSON array of strings
) STRICT;
INSERT INTO raw_block VALUES(1,1,1,'["0.803082,msec,task-clock,803082,100.00,,"]');
INSERT INTO raw_block VALUES(2,2,1,'["73,,page-faults,692678,100.00,,"]');
INSERT INTO raw_block VALUES(3,3,1,'["0.753478,msec,task-clock,753478,100.00,,"]');
INSERT INTO raw_block VALUES(4,4,1,'["72,,page-faults,567522,100.00,,"]');
INSERT INTO raw_block VALUES(5,5,1,'["0.637646,msec,task-clock,637646,100.00,,"]');
INSERT INTO raw_block VALUES(6,6,1,'["74,,page-faults,574352,100.00,,"]');
INSERT INTO raw_block VALUES(7,7,1,'["0.720188,msec,task-clock,720188,100.00,,"]');
INSERT INTO raw_block VALUES(8,8,1,'["72,,page-faults,705306,100.00,,"]');
INSERT INTO raw_block VALUES(9,9,1,'["     1.000100200,CPU0,500.00,msec,cpu-clock,500000000,100.00,,","     1.000100200,CPU1,250.00,msec,cpu-clock,250000000,100.00,,","     1.000100200,CPU0,3000,,cycles,250000000,50.00,,","     1.000100200,CPU1,1000,,cycles,125000000,50.00,,","     1.000100200,CPU0,6000,,instructions,250000000,50.00,,","     1.000100200,CPU1,2000,,instructions,125000000,50.00,,","     1.000100200,CPU0,\u003cnot supported>,,branches,0,100.00,,"]');
INSERT INTO raw_block VALUES(10,10,1,'["0.494544,msec,task-clock,494544,100.00,,"]');
INSERT INTO raw_block VALUES(11,11,1,'["0.576325,msec,task-clock,576325,100.00,,"]');
INSERT INTO raw_block VALUES(12,12,1,'["0.532239,msec,task-clock,532239,100.00,,"]');
INSERT INTO raw_block VALUES(13,13,1,'["0.485009,msec,task-clock,485009,100.00,,"]');
INSERT INTO raw_block VALUES(14,14,1,'["0.532320,msec,task-clock,532320,100.00,,"]');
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
INSERT INTO measurement VALUES(1,1,1,1,0,4,0.0027543582500000000218,1.5874024570042253342e-05,0.0039842219529090307922,0.00068405500000000003628,0.0008016765000000000349,0.0087300250000000006317);
INSERT INTO measurement VALUES(2,1,1,2,0,4,0.00081724999999999994263,1.6004249999999995889e-08,0.00012650790489135448806,0.00067599999999999995162,0.00080499999999999994303,0.00098299999999999993285);
INSERT INTO measurement VALUES(3,1,1,3,0,4,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(4,1,1,4,0,4,1544192.0,12996749994.66666603,114003.28940283550764,1458176.0,1507328.0,1703936.0);
INSERT INTO measurement VALUES(5,1,1,5,0,2,0.00072036400000000003034,1.3684535047999987762e-08,0.00011698091745237762701,0.00063764600000000006777,0.00072036400000000003034,0.0008030819999999999929);
INSERT INTO measurement VALUES(6,1,1,6,0,2,73.499999999999999999,0.5,0.70710678118654757273,73.0,73.499999999999999999,74.0);
INSERT INTO measurement VALUES(7,1,2,1,0,4,0.0020915397499999999371,6.6719566187355843723e-06,0.0025830130891529730872,0.00067534300000000001534,0.00086356099999999999441,0.0059636940000000002864);
INSERT INTO measurement VALUES(8,1,2,2,0,4,0.0008207499999999999735,1.089758333333333114e-08,0.0001043914907132441111,0.00066899999999999999831,0.00085749999999999997231,0.00089899999999999995105);
INSERT INTO measurement VALUES(9,1,2,3,0,4,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(10,1,2,4,0,4,1546240.0,12588504405.333333968,112198.50447012799849,1458176.0,1511424.0,1703936.0);
INSERT INTO measurement VALUES(11,1,2,5,0,2,0.00073683300000000010593,5.5411204999999823647e-10,2.3539584745700129419e-05,0.0007201880000000000781,0.00073683300000000010593,0.00075347800000000002534);
INSERT INTO measurement VALUES(12,1,2,6,0,2,72.0,0.0,0.0,72.0,72.0,72.0);
INSERT INTO measurement VALUES(13,2,3,7,0,1,0.75,NULL,NULL,0.75,0.75,0.75);
INSERT INTO measurement VALUES(14,2,3,8,0,1,4000.0,NULL,NULL,4000.0,4000.0,4000.0);
INSERT INTO measurement VALUES(15,2,3,9,0,1,8000.0,NULL,NULL,8000.0,8000.0,8000.0);
INSERT INTO measurement VALUES(16,2,3,10,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(17,3,4,1,0,1,1.0,NULL,NULL,1.0,1.0,1.0);
INSERT INTO measurement VALUES(18,4,4,1,0,1,1.0100000000000000088,NULL,NULL,1.0100000000000000088,1.0100000000000000088,1.0100000000000000088);
INSERT INTO measurement VALUES(19,5,4,1,0,1,1.0200000000000000177,NULL,NULL,1.0200000000000000177,1.0200000000000000177,1.0200000000000000177);
INSERT INTO measurement VALUES(20,6,4,1,0,1,1.0,NULL,NULL,1.0,1.0,1.0);
INSERT INTO measurement VALUES(21,7,4,1,0,1,1.0100000000000000088,NULL,NULL,1.0100000000000000088,1.0100000000000000088,1.0100000000000000088);
INSERT INTO measurement VALUES(22,8,4,1,0,1,2.0200000000000000177,NULL,NULL,2.0200000000000000177,2.0200000000000000177,2.0200000000000000177);
INSERT INTO measurement VALUES(23,9,4,1,0,1,2.0,NULL,NULL,2.0,2.0,2.0);
INSERT INTO measurement VALUES(24,10,4,1,0,1,2.0099999999999997868,NULL,NULL,2.0099999999999997868,2.0099999999999997868,2.0099999999999997868);
INSERT INTO measurement VALUES(25,11,4,1,0,1,2.0200000000000000177,NULL,NULL,2.0200000000000000177,2.0200000000000000177,2.0200000000000000177);
INSERT INTO measurement VALUES(26,12,4,1,0,1,2.0,NULL,NULL,2.0,2.0,2.0);
INSERT INTO measurement VALUES(27,14,5,1,0,2,0.002256615999999999917,5.380387425521999931e-06,0.0023195662149466654035,0.00061643500000000002979,0.002256615999999999917,0.0038967970000000000212);
INSERT INTO measurement VALUES(28,14,5,2,0,2,0.0006150000000000000952,1.0952000000000002713e-08,0.00010465180361560904621,0.00054100000000000003121,0.0006150000000000000952,0.00068900000000000005077);
INSERT INTO measurement VALUES(29,14,5,3,0,2,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(30,14,5,4,0,2,1120256.0,679477248.0,26066.784381660887447,1101824.0,1120256.0,1138688.0);
INSERT INTO measurement VALUES(31,14,5,5,0,2,0.00051339149999999993123,7.1045651250000100298e-10,2.66543901168269272e-05,0.00049454399999999997319,0.00051339149999999993123,0.00053223899999999999769);
INSERT INTO measurement VALUES(32,13,5,1,0,2,0.0019234745000000000574,3.409404675612500153e-06,0.0018464573311107138498,0.00061783200000000001658,0.0019234745000000000574,0.0032291170000000000983);
INSERT INTO measurement VALUES(33,13,5,2,0,2,0.00069200000000000001527,1.1858000000000009303e-08,0.00010889444430272836154,0.00061499999999999998678,0.00069200000000000001527,0.00076900000000000004376);
INSERT INTO measurement VALUES(34,13,5,3,0,2,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(35,13,5,4,0,2,1101824.0,0.0,0.0,1101824.0,1101824.0,1101824.0);
INSERT INTO measurement VALUES(36,13,5,5,0,2,0.00053066699999999996598,4.1693059279999933053e-09,6.4570162830830728174e-05,0.00048500900000000000435,0.00053066699999999996598,0.00057632499999999992762);
INSERT INTO measurement VALUES(37,15,6,1,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(38,15,6,2,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(39,15,6,3,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(40,15,6,4,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(41,15,6,5,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO measurement VALUES(42,16,7,1,1,NULL,1.233999999999999959e-06,NULL,NULL,NULL,1.233999999999999959e-06,NULL);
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
INSERT INTO sample VALUES(1,1,0,1,0.0087300250000000006317,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(1,2,0,2,0.00082806799999999994646,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(1,3,0,5,0.00077528500000000001492,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(1,4,0,6,0.00068405500000000003628,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,1,0,1,0.00098299999999999993285,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,2,0,2,0.00081700000000000001787,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,3,0,5,0.0007929999999999999766,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,4,0,6,0.00067599999999999995162,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,1,0,1,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,2,0,2,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,3,0,5,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,4,0,6,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,1,0,1,1466368.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,2,0,2,1548288.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,3,0,5,1703936.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,4,0,6,1458176.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(5,1,0,1,0.0008030819999999999929,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(5,2,0,5,0.00063764600000000006777,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(6,1,0,2,73.0,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(6,2,0,6,74.0,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(7,1,0,3,0.00088374099999999995366,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,2,0,4,0.00067534300000000001534,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,3,0,7,0.0059636940000000002864,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,4,0,8,0.00084338100000000003515,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,1,0,3,0.00087799999999999998271,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,2,0,4,0.00066899999999999999831,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,3,0,7,0.00089899999999999995105,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,4,0,8,0.00083699999999999996191,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(9,1,0,3,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(9,2,0,4,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(9,3,0,7,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(9,4,0,8,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,1,0,3,1703936.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,2,0,4,1548288.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,3,0,7,1458176.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,4,0,8,1474560.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(11,1,0,3,0.00075347800000000002534,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(11,2,0,7,0.0007201880000000000781,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(12,1,0,4,72.0,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(12,2,0,8,72.0,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(13,1,0,9,0.75,1,0,NULL,1,2);
INSERT INTO sample VALUES(14,1,0,9,4000.0,1,0,NULL,3,4);
INSERT INTO sample VALUES(15,1,0,9,8000.0,1,0,NULL,5,6);
INSERT INTO sample VALUES(16,1,0,9,NULL,0,0,NULL,7,7);
INSERT INTO sample VALUES(17,1,0,NULL,1.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(18,1,0,NULL,1.0100000000000000088,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(19,1,0,NULL,1.0200000000000000177,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(20,1,0,NULL,1.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(21,1,0,NULL,1.0100000000000000088,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(22,1,0,NULL,2.0200000000000000177,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(23,1,0,NULL,2.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(24,1,0,NULL,2.0099999999999997868,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(25,1,0,NULL,2.0200000000000000177,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(26,1,0,NULL,2.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(27,1,0,10,0.00061643500000000002979,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(27,2,0,12,0.0038967970000000000212,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(28,1,0,10,0.00054100000000000003121,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(28,2,0,12,0.00068900000000000005077,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(29,1,0,10,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(29,2,0,12,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(30,1,0,10,1101824.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(30,2,0,12,1138688.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(31,1,0,10,0.00049454399999999997319,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(31,2,0,12,0.00053223899999999999769,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(32,1,0,11,0.0032291170000000000983,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(32,2,0,13,0.00061783200000000001658,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(33,1,0,11,0.00076900000000000004376,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(33,2,0,13,0.00061499999999999998678,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(34,1,0,11,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(34,2,0,13,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(35,1,0,11,1101824.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(35,2,0,13,1101824.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(36,1,0,11,0.00057632499999999992762,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(36,2,0,13,0.00048500900000000000435,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(37,1,0,14,0.0018221690000000000022,0,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(38,1,0,14,0.00068800000000000002646,0,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(39,1,0,14,0.0,0,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(40,1,0,14,1003520.0,0,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(41,1,0,14,0.00053231999999999997201,0,0,100.0,NULL,NULL);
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
INSERT INTO slice VALUES(1,0.5,1,0,100.0,1,1.0001002000000001057);
INSERT INTO slice VALUES(2,0.25,1,0,100.0,2,1.0001002000000001057);
INSERT INTO slice VALUES(3,3000.0,1,0,50.0,1,1.0001002000000001057);
INSERT INTO slice VALUES(4,1000.0,1,0,50.0,2,1.0001002000000001057);
INSERT INTO slice VALUES(5,6000.0,1,0,50.0,1,1.0001002000000001057);
INSERT INTO slice VALUES(6,2000.0,1,0,50.0,2,1.0001002000000001057);
INSERT INTO slice VALUES(7,NULL,0,2,100.0,1,1.0001002000000001057);
CREATE TABLE ratio (
    -- Worked out from the samples when a run ends.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    name TEXT NOT NULL,
    value REAL NOT NULL,
    same_execution INTEGER NOT NULL,
    PRIMARY KEY (run_id, benchmark_id, name)
) STRICT, WITHOUT ROWID;
INSERT INTO ratio VALUES(1,1,'cpus-used',0.15157085881470461208,1);
INSERT INTO ratio VALUES(1,2,'cpus-used',0.2152143101760002064,1);
INSERT INTO ratio VALUES(2,3,'ghz',5.3333333333333345039e-06,1);
INSERT INTO ratio VALUES(2,3,'ipc',2.0,1);
INSERT INTO ratio VALUES(13,5,'cpus-used',0.2758898025422223954,1);
INSERT INTO ratio VALUES(14,5,'cpus-used',0.2275050340864373799,1);
CREATE TABLE caveat (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER REFERENCES benchmark,
    metric TEXT, -- a name, since a caveat may be about an event that gave no measurement
    kind TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT;
INSERT INTO caveat VALUES(1,1,NULL,NULL,'separate_executions','events were counted in different executions, so ratios across them are approximate; put the events of a ratio in one {group}');
INSERT INTO caveat VALUES(2,1,NULL,NULL,'busy_host','other programs kept 100% of the CPUs busy; stop them, or compare with `benchdb ab`, whose sides share the noise');
INSERT INTO caveat VALUES(3,2,3,'cycles','multiplexed','cycles was scaled up from 50% of the running time; count fewer events at once with --group-size');
INSERT INTO caveat VALUES(4,2,3,'instructions','multiplexed','instructions was scaled up from 50% of the running time; count fewer events at once with --group-size');
INSERT INTO caveat VALUES(5,2,NULL,'branches','not_supported','branches cannot be counted on the measuring machine; `benchdb doctor` there says what can');
INSERT INTO caveat VALUES(6,2,NULL,NULL,'system_wide_scope','the counts are system-wide, so they include everything else on the host; keep it idle, or count without -a');
INSERT INTO caveat VALUES(7,2,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(8,3,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(9,4,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(10,5,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(11,6,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(12,7,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(13,8,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(14,9,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(15,10,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(16,11,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(17,12,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
INSERT INTO caveat VALUES(18,13,NULL,NULL,'busy_host','other programs kept 100% of the CPUs busy; stop them, or compare with `benchdb ab`, whose sides share the noise');
INSERT INTO caveat VALUES(19,14,NULL,NULL,'busy_host','other programs kept 100% of the CPUs busy; stop them, or compare with `benchdb ab`, whose sides share the noise');
INSERT INTO caveat VALUES(20,15,NULL,NULL,'workload_failed','the workload `false` exited with status 1');
INSERT INTO caveat VALUES(21,15,NULL,NULL,'busy_host','other programs kept 100% of the CPUs busy; stop them, or compare with `benchdb ab`, whose sides share the noise');
CREATE TABLE comparison (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    time REAL NOT NULL,
    deciding_metric TEXT NOT NULL,
    threshold REAL NOT NULL, -- a fraction
    noise REAL,              -- a fraction; NULL unless the user gave it
    summary TEXT NOT NULL    -- the verdict in a sentence
) STRICT;
INSERT INTO comparison VALUES(1,'24232445-4ded-4790-aeee-0202a5e085ec',1798878114.5855355262,'wall-time',0.010000000000000000208,NULL,'No clear difference in wall-time between A and B: anywhere from -100.00% to +4.9e+11%.');
INSERT INTO comparison VALUES(2,'bf356018-be0e-4ca4-a97a-afdb6bc0bbc0',1798878114.7333815097,'wall-time',0.010000000000000000208,NULL,'B is 2.00x slower, 1.92 to 2.08.');
CREATE TABLE comparison_run (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    side TEXT NOT NULL CHECK (side IN ('base', 'candidate')),
    run_id INTEGER NOT NULL REFERENCES run,
    PRIMARY KEY (comparison_id, side, run_id)
) STRICT, WITHOUT ROWID;
INSERT INTO comparison_run VALUES(2,'base',3);
INSERT INTO comparison_run VALUES(2,'candidate',12);
INSERT INTO comparison_run VALUES(1,'base',13);
INSERT INTO comparison_run VALUES(1,'candidate',14);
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
    verdict TEXT NOT NULL CHECK (verdict IN ('better', 'worse', 'same', 'inconclusive')),
    PRIMARY KEY (comparison_id, ordinal)
) STRICT, WITHOUT ROWID;
INSERT INTO comparison_result VALUES(1,1,5,5,1,0.0019234745000000000574,0.002256615999999999917,1.0972875356612681319,2.4532552292778284299e-10,4907927726.1828823091,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,2,5,5,2,0.00069200000000000001527,0.0006150000000000000952,0.88778441290455933909,0.00013076955036373457438,6027.1000519924427863,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,3,5,5,3,0.0,0.0,1.0,1.0,1.0,2,2,'paired_t','same');
INSERT INTO comparison_result VALUES(1,4,5,5,4,1101824.0,1120256.0,1.016590993994454406,0.39250792245652543765,2.6329589543128255613,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,5,5,5,5,0.00053066699999999996598,0.00051339149999999993123,0.97039195541910971964,0.20338198712012020563,4.6300095720176326352,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(2,1,4,4,1,1.0,2.0,2.0,1.9193746448782524893,2.0840121081487574805,1,1,'history','worse');
CREATE TABLE comparison_caveat (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (comparison_id, ordinal)
) STRICT, WITHOUT ROWID;
INSERT INTO comparison_caveat VALUES(1,1,'same_executable','both sides ran the very same executable and arguments; unless a script, library or input differs, a rebuild was forgotten');
INSERT INTO comparison_caveat VALUES(1,2,'inconclusive','more rounds may settle it: raise -r');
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
INSERT INTO change_point VALUES(8,4,1,'step',7,1.0100000000000000088,2.0099999999999997868,1.9900990099009898681);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('run',16);
INSERT INTO sqlite_sequence VALUES('comparison',2);
CREATE INDEX run_by_label ON run (label, time) WHERE label IS NOT NULL;
CREATE INDEX run_by_commit ON run (git_commit, git_commit_time, time) WHERE git_commit IS NOT NULL;
CREATE INDEX run_by_pairing ON run (pairing_uuid) WHERE pairing_uuid IS NOT NULL;
CREATE INDEX run_unfinished ON run (state) WHERE state = 'running';
CREATE INDEX parameter_by_benchmark ON parameter (benchmark_id);
CREATE INDEX execution_by_run ON execution (run_id);
CREATE INDEX execution_by_benchmark ON execution (benchmark_id);
CREATE INDEX raw_block_by_execution ON raw_block (execution_id);
CREATE INDEX measurement_by_benchmark ON measurement (
    benchmark_id, metric_id, run_id,
    median, mean, stddev, n -- so that a history lies together, however its runs are scattered
)
;
CREATE INDEX ratio_by_benchmark ON ratio (benchmark_id);
CREATE INDEX caveat_by_run ON caveat (run_id);
CREATE INDEX caveat_by_benchmark ON caveat (benchmark_id) WHERE benchmark_id IS NOT NULL;
CREATE INDEX comparison_run_by_run ON comparison_run (run_id);
CREATE INDEX comparison_result_by_benchmark ON comparison_result (benchmark_id);
CREATE INDEX change_point_by_benchmark ON change_point (benchmark_id, metric_id);
CREATE VIEW caveats AS
-- One row per reason to doubt a run.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- NULL if it concerns the whole run
       metric,                      -- NULL if it concerns every metric
       kind,                        -- a fixed name, such as multiplexed
       message                      -- what is wrong and what to do about it
FROM caveat
LEFT JOIN benchmark ON benchmark.id = benchmark_id
;
CREATE VIEW change_points AS
-- One row per finding of the latest `benchdb changes`.
SELECT run.time,                                      -- the run's, in Unix seconds
       run_id,                                        -- the first run at the new level
       benchmark.name AS benchmark,                   -- its name, parameters included
       metric.name AS metric,                         -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                                   -- s, B, J, '' for a count, or the source's own
       metric.direction,                              -- which way is better: lower, higher or none
       machine.name AS machine,                       -- as in runs
       kind,                                          -- step, or latest for a newest run that is out of line
       ratio,                                         -- the new level over the old
       level_before,                                  -- in the unit
       level_after,                                   -- in the unit
       CASE WHEN direction = 'none' THEN 'changed'
            WHEN (level_after > level_before) = (direction = 'higher') THEN 'better'
            ELSE 'worse' END AS verdict, -- better, worse, or changed for a metric with no direction
       run.git_commit,                                -- the first commit at the new level
       previous_run_id,                               -- the last run at the old level
       previous.git_commit AS previous_git_commit     -- the last commit at the old level
FROM change_point m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
JOIN run ON run.id = m.run_id
JOIN run previous ON previous.id = previous_run_id
JOIN machine ON machine.id = run.machine_id
;
CREATE VIEW comparison_caveats AS
-- One row per reason to doubt a comparison.
SELECT comparison_id, -- joins to comparisons
       kind,          -- a fixed name, such as unpaired
       message        -- what is wrong and what to do about it
FROM comparison_caveat
;
CREATE VIEW comparison_runs AS
-- One row per run that took part in a comparison.
SELECT comparison_id, -- joins to comparisons
       side,          -- base or candidate
       run_id         -- joins to runs
FROM comparison_run
;
CREATE VIEW comparisons AS
-- One row per stored verdict on one benchmark and metric.
SELECT comparison_id,                         -- joins to comparison_runs and comparison_caveats
       time,                                  -- when it was judged, in Unix seconds
       benchmark.name AS benchmark,           -- the candidate's
       base_benchmark.name AS base_benchmark, -- the base's
       metric.name AS metric,                 -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                           -- s, B, J, '' for a count, or the source's own
       metric.direction,                      -- which way is better: lower, higher or none
       base,                                  -- its median
       candidate,                             -- its median
       ratio,                                 -- candidate over base; for pairs, the typical ratio within a pair
       ratio_low,                             -- the lower end of its 95% interval
       ratio_high,                            -- the upper end
       n_base,                                -- number of values
       n_candidate,                           -- number of values
       method,                                -- how the interval was found
       verdict,                               -- better, worse, same or inconclusive
       deciding_metric,                       -- from --metric
       threshold,                             -- from --threshold, as a fraction
       noise,                                 -- from --noise, as a fraction; NULL if not given
       summary                                -- the whole comparison in a sentence
FROM comparison_result m
JOIN comparison ON comparison.id = comparison_id
JOIN benchmark base_benchmark ON base_benchmark.id = base_benchmark_id
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
;
CREATE VIEW derived AS
-- One row per ratio of two metrics.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       ratio.name AS metric,        -- ipc, ghz, cpus-used, watts, or branch-, cache-, l1d- or llc-miss-rate
       value,                       -- a miss rate is a fraction
       same_execution               -- 0: from different executions, so approximate
FROM ratio
JOIN benchmark ON benchmark.id = benchmark_id
;
CREATE VIEW executions AS
-- One row per planned start of a process, whether or not it came to be.
SELECT e.run_id,                    -- joins to runs
       e.id AS execution_id,        -- unique in the file; rises in the plan's order
       benchmark.name AS benchmark, -- its name, parameters included
       e.group_index,               -- which share of the events it counted, from 1
       repetition,                  -- from 1; the round of an `ab`; warm-ups are numbered apart
       events,                      -- the events of that share
       warmup,                      -- 1 for a warm-up, which never enters the statistics
       position,                    -- its place in its `ab` round, from 1
       time,                        -- when it started, in Unix seconds
       state,                       -- planned, complete, failed, timed_out or interrupted
       exit_code,                   -- NULL if a signal ended it
       signal                       -- the number of that signal
FROM execution e
LEFT JOIN benchmark ON benchmark.id = e.benchmark_id
LEFT JOIN event_group g ON g.run_id = e.run_id AND g.group_index = e.group_index
;
CREATE VIEW history AS
-- One row per complete run, benchmark and metric: what a dashboard draws. Keep machines apart.
SELECT time,                        -- when the run started, in Unix seconds
       run_id,                      -- joins to runs
       label,                       -- the run's
       benchmark.name AS benchmark, -- its name, parameters included
       metric.name AS metric,       -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                 -- s, B, J, '' for a count, or the source's own
       metric.direction,            -- which way is better: lower, higher or none
       machine.name AS machine,     -- as in runs
       git_commit,                  -- as in runs
       git_commit_time,             -- as in runs
       git_branch,                  -- as in runs
       n,                           -- number of values; NULL if a summary does not say
       mean,                        -- in the unit
       stddev,                      -- NULL for one value
       median                       -- NULL if a summary does not say
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
JOIN run ON run.id = m.run_id
JOIN machine ON machine.id = run.machine_id
WHERE +state = 'complete' AND mean IS NOT NULL
;
CREATE VIEW host_facts AS
-- One row per fact about the machine and the set-up of a run.
SELECT run_id, -- joins to runs
       key,    -- such as cpu, kernel, governor, load or executable_hash
       value   -- always text
FROM host_fact
;
CREATE VIEW parameters AS
-- One row per parameter of a run's benchmark.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       key,                         -- such as threads
       value                        -- always text; CAST it to sort by number
FROM parameter
JOIN benchmark ON benchmark.id = benchmark_id
;
CREATE VIEW raw_rows AS
-- One row per row of perf's output: as perf wrote it, or in perf's CSV form for the native collector.
SELECT run_id,                               -- joins to runs
       execution_id,                         -- joins to executions
       group_index,                          -- as in executions
       repetition,                           -- as in executions
       first_line + each.key AS line_number, -- its place among its execution's rows, from 1
       each.value AS line                    -- without the line break
FROM execution
JOIN raw_block ON raw_block.execution_id = execution.id
JOIN json_each(raw_block.lines) AS each
;
CREATE VIEW runs AS
-- One row per run: one `run`, one side of an `ab`, or one imported result set.
SELECT run.id AS run_id,        -- never reused in this file
       uuid,                    -- the same in every file that the run is merged into
       label,                   -- from --label; need not be unique
       time,                    -- when it started, in Unix seconds
       state,                   -- running, complete, failed or interrupted
       command,                 -- as a shell would take it
       machine.name AS machine, -- --machine, else the CPU model, CPU count and virtualisation
       git_commit,              -- NULL outside a git work tree
       git_commit_time,         -- the committer date, in Unix seconds
       git_branch,              -- NULL on a detached HEAD
       git_dirty,               -- 1 if tracked files had changes
       source,                  -- the command that measured it, or the imported format
       collector,               -- native or perf
       counter_state,           -- summary_written, tool_missing or tool_failed
       pairing_uuid,            -- shared by the sides of one `ab`
       pairing_side,            -- 1 for the base of an `ab`, then 2, 3, ...
       design,                  -- point_estimate, repeated, or one of the two grouped_... designs
       schedule,                -- ungrouped, or strong_, weak_ or mixed_kernel_groups
       event_expression,        -- as asked for, without white space
       group_size,              -- from --group-size; NULL for no split
       execution_count          -- planned executions, warm-ups included
FROM run
JOIN machine ON machine.id = run.machine_id
;
CREATE VIEW samples AS
-- One row per value. Filter on run_id or benchmark to stay on an index.
-- Per-CPU and interval rows are parts: add those in_stats with the same observation before averaging.
SELECT m.run_id,                                      -- joins to runs
       execution_id,                                  -- joins to executions; NULL where the source has none
       benchmark.name AS benchmark,                   -- its name, parameters included
       metric.name AS metric,                         -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                                   -- s, B, J, '' for a count, or the source's own
       metric.direction,                              -- which way is better: lower, higher or none
       coalesce(repetition, observation) AS repetition, -- its execution's, else its place in the source
       observation,                                   -- numbers the values of a run, benchmark and metric from 1
       scope.name AS scope,                           -- the CPU, core, socket or thread; NULL for the whole
       interval_s,                                    -- the end of its interval, in seconds from the start
       CASE WHEN slice.id IS NULL THEN sample.value ELSE slice.value END
           AS value,                                  -- in the unit; NULL unless the status is ok
       coalesce(slice.running_pct, sample.running_pct)
           AS running_pct,                            -- share of the time on a counter; below 100 the value is scaled
       CASE coalesce(slice.status, sample.status) WHEN 0 THEN 'ok' WHEN 1 THEN 'not_counted' ELSE 'not_supported' END
           AS status,                                 -- ok, not_counted or not_supported
       coalesce(slice.in_stats, sample.in_stats)
           AS in_stats                                -- 0 for warm-ups, failures, perf's summary rows and duplicates
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
CROSS JOIN sample ON sample.measurement_id = m.id
LEFT JOIN execution ON execution.id = execution_id
LEFT JOIN slice ON slice.id BETWEEN first_slice AND last_slice
LEFT JOIN scope ON scope.id = scope_id
;
CREATE VIEW stats AS
-- One row per run, benchmark and metric that has a value. Written when the run ends.
SELECT run_id,                      -- joins to runs
       benchmark.name AS benchmark, -- its name, parameters included
       metric.name AS metric,       -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                 -- s, B, J, '' for a count, or the source's own
       metric.direction,            -- which way is better: lower, higher or none
       n,                           -- number of values; NULL if a summary does not say
       mean,                        -- in the unit
       variance,                    -- of the sample, over n - 1; NULL for one value
       stddev,                      -- its square root
       min,                         -- the least value
       median,                      -- the middle value, or the mean of the middle two
       max,                         -- the greatest value
       from_summary                 -- 1: these are the source's own figures, and it has no samples
FROM measurement m
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id
WHERE mean IS NOT NULL
;
CREATE VIEW tags AS
-- One row per --tag key=value.
SELECT run_id, -- joins to runs
       key,    -- unique in its run
       value   -- always text
FROM tag
;
COMMIT;
