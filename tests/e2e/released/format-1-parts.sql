-- Format 1 with a renamed process, a phase and harnesses. Never edit it: its views hold format-1-parts.json.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE machine (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO machine VALUES(1,'m');
INSERT INTO machine VALUES(2,'unknown');
CREATE TABLE benchmark (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE -- spells out the parameters
) STRICT;
INSERT INTO benchmark VALUES(2,'prog/end');
INSERT INTO benchmark VALUES(3,'app');
INSERT INTO benchmark VALUES(4,'go/n=1/m=2');
INSERT INTO benchmark VALUES(5,'BenchmarkX/n=1/m=2');
INSERT INTO benchmark VALUES(6,'echo ''BenchmarkX 10 5 ns/op''');
INSERT INTO benchmark VALUES(7,'echo ''BenchmarkX 10 9 ns/op''');
INSERT INTO benchmark VALUES(8,'BenchmarkX');
INSERT INTO benchmark VALUES(9,'b');
CREATE TABLE former_name (
    -- What `rename` replaced. Later runs, imports and merges that use an old name get the new one.
    kind TEXT NOT NULL CHECK (kind IN ('benchmark', 'machine')),
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    PRIMARY KEY (kind, old_name)
) STRICT, WITHOUT ROWID;
INSERT INTO former_name VALUES('benchmark','prog','app');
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
INSERT INTO metric VALUES(5,'duration_time','s','lower');
INSERT INTO metric VALUES(6,'defaults_score','','none');
INSERT INTO metric VALUES(7,'other','','none');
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
) STRICT;
INSERT INTO run VALUES(1,'6c18d0ee-acb9-4c75-9ead-39ec88fa3659','quick',1798891117.6987082958,'complete','./prog',1,NULL,NULL,NULL,NULL,'run','native','summary_written','repeated','ungrouped','duration_time',NULL,3,NULL,NULL,NULL);
INSERT INTO run VALUES(2,'f1f0708e-bd65-4b2b-aada-8e5df9b97b02','slow',1798891117.8374643325,'complete','./prog',1,NULL,NULL,NULL,NULL,'run','native','summary_written','repeated','ungrouped','duration_time',NULL,3,NULL,NULL,NULL);
INSERT INTO run VALUES(3,'03ba082a-d963-4337-8e8c-0d3fa44b27be','harness',1798891118.8266263008,'complete','echo BenchmarkX 10 5 ns/op # {n}{m}',1,NULL,NULL,NULL,NULL,'run','native','summary_written','repeated','ungrouped','duration_time',NULL,3,NULL,NULL,NULL);
INSERT INTO run VALUES(4,'2dfef554-55ee-4600-b980-4a362d06d3b1',NULL,1798891118.8434920311,'complete','echo ''BenchmarkX 10 5 ns/op''',1,NULL,NULL,NULL,NULL,'ab','native','summary_written','repeated','ungrouped','duration_time',NULL,2,'a0ba34ad-0d4a-4a7f-aaca-6f290ef0c91f',1,2);
INSERT INTO run VALUES(5,'33d05dae-5786-494c-aa7d-896206ff8dea',NULL,1798891118.8435049056,'complete','echo ''BenchmarkX 10 9 ns/op''',1,NULL,NULL,NULL,NULL,'ab','native','summary_written','repeated','ungrouped','duration_time',NULL,2,'a0ba34ad-0d4a-4a7f-aaca-6f290ef0c91f',2,2);
INSERT INTO run VALUES(6,'21f33905-217c-8f22-a4fe-92c100000000','table',1798891118.862118721,'complete',NULL,2,NULL,NULL,NULL,NULL,'table',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL);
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
INSERT INTO host_fact VALUES(1,'architecture','x86_64');
INSERT INTO host_fact VALUES(1,'cpu_count','2');
INSERT INTO host_fact VALUES(1,'executable','./prog');
INSERT INTO host_fact VALUES(1,'executable_hash','542e670b4c64f820d3e1c5fc75562b3b');
INSERT INTO host_fact VALUES(2,'architecture','x86_64');
INSERT INTO host_fact VALUES(2,'cpu_count','2');
INSERT INTO host_fact VALUES(2,'executable','./prog');
INSERT INTO host_fact VALUES(2,'executable_hash','b785522bff42335978b634b094c2b47d');
INSERT INTO host_fact VALUES(3,'architecture','x86_64');
INSERT INTO host_fact VALUES(3,'cpu_count','2');
INSERT INTO host_fact VALUES(3,'prepare','true');
INSERT INTO host_fact VALUES(3,'shell','yes');
INSERT INTO host_fact VALUES(4,'architecture','x86_64');
INSERT INTO host_fact VALUES(4,'cpu_count','2');
INSERT INTO host_fact VALUES(4,'executable','/usr/bin/echo');
INSERT INTO host_fact VALUES(4,'executable_hash','8b2cf7ecc2c7322fe15789d681f2e98e');
INSERT INTO host_fact VALUES(4,'seed','1828756531');
INSERT INTO host_fact VALUES(5,'architecture','x86_64');
INSERT INTO host_fact VALUES(5,'cpu_count','2');
INSERT INTO host_fact VALUES(5,'executable','/usr/bin/echo');
INSERT INTO host_fact VALUES(5,'executable_hash','8b2cf7ecc2c7322fe15789d681f2e98e');
INSERT INTO host_fact VALUES(5,'seed','1828756531');
CREATE TABLE parameter (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER NOT NULL REFERENCES benchmark,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, benchmark_id, key)
) STRICT, WITHOUT ROWID;
INSERT INTO parameter VALUES(3,4,'m','2');
INSERT INTO parameter VALUES(3,4,'n','1');
CREATE TABLE event_group (
    -- The events that one execution of a repetition counts.
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    group_index INTEGER NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (run_id, group_index)
) STRICT, WITHOUT ROWID;
INSERT INTO event_group VALUES(1,1,'duration_time');
INSERT INTO event_group VALUES(2,1,'duration_time');
INSERT INTO event_group VALUES(3,1,'duration_time');
INSERT INTO event_group VALUES(4,1,'duration_time');
INSERT INTO event_group VALUES(5,1,'duration_time');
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
INSERT INTO execution VALUES(1,1,3,1,1,0,NULL,1798891117.7006838321,'complete',0,NULL);
INSERT INTO execution VALUES(2,1,3,1,2,0,NULL,1798891117.7429480552,'complete',0,NULL);
INSERT INTO execution VALUES(3,1,3,1,3,0,NULL,1798891117.7852473259,'complete',0,NULL);
INSERT INTO execution VALUES(4,2,3,1,1,0,NULL,1798891117.8401370048,'complete',0,NULL);
INSERT INTO execution VALUES(5,2,3,1,2,0,NULL,1798891118.1625704765,'complete',0,NULL);
INSERT INTO execution VALUES(6,2,3,1,3,0,NULL,1798891118.488004446,'complete',0,NULL);
INSERT INTO execution VALUES(7,3,4,1,1,0,NULL,1798891118.8300113677,'complete',0,NULL);
INSERT INTO execution VALUES(8,3,4,1,2,0,NULL,1798891118.8316113948,'complete',0,NULL);
INSERT INTO execution VALUES(9,3,4,1,3,0,NULL,1798891118.8330612182,'complete',0,NULL);
INSERT INTO execution VALUES(10,4,6,1,1,0,1,1798891118.846237421,'complete',0,NULL);
INSERT INTO execution VALUES(11,5,7,1,1,0,2,1798891118.849533081,'complete',0,NULL);
INSERT INTO execution VALUES(12,4,6,1,2,0,1,1798891118.8507246971,'complete',0,NULL);
INSERT INTO execution VALUES(13,5,7,1,2,0,2,1798891118.8517596721,'complete',0,NULL);
CREATE TABLE raw_block (
    -- Successive rows of perf's output. Stored one by one, they would take longer to write than their samples.
    id INTEGER PRIMARY KEY, -- rises in the order of the output
    execution_id INTEGER NOT NULL REFERENCES execution ON DELETE CASCADE,
    first_line INTEGER NOT NULL, -- the number of its first row in the execution, from 1
    lines TEXT NOT NULL          -- a JSON array of strings
) STRICT;
INSERT INTO raw_block VALUES(1,1,1,'["41998770,ns,duration_time,41998770,100.00,,"]');
INSERT INTO raw_block VALUES(2,2,1,'["42192884,ns,duration_time,42192884,100.00,,"]');
INSERT INTO raw_block VALUES(3,3,1,'["41992257,ns,duration_time,41992257,100.00,,"]');
INSERT INTO raw_block VALUES(4,4,1,'["322154265,ns,duration_time,322154265,100.00,,"]');
INSERT INTO raw_block VALUES(5,5,1,'["322350803,ns,duration_time,322350803,100.00,,"]');
INSERT INTO raw_block VALUES(6,6,1,'["322260103,ns,duration_time,322260103,100.00,,"]');
INSERT INTO raw_block VALUES(7,7,1,'["793255,ns,duration_time,793255,100.00,,"]');
INSERT INTO raw_block VALUES(8,8,1,'["575057,ns,duration_time,575057,100.00,,"]');
INSERT INTO raw_block VALUES(9,9,1,'["771014,ns,duration_time,771014,100.00,,"]');
INSERT INTO raw_block VALUES(10,10,1,'["1038915,ns,duration_time,1038915,100.00,,"]');
INSERT INTO raw_block VALUES(11,11,1,'["1027594,ns,duration_time,1027594,100.00,,"]');
INSERT INTO raw_block VALUES(12,12,1,'["990385,ns,duration_time,990385,100.00,,"]');
INSERT INTO raw_block VALUES(13,13,1,'["1061247,ns,duration_time,1061247,100.00,,"]');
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
INSERT INTO measurement VALUES(1,1,3,1,0,3,0.042061303666666667588,1.299564288233359564e-08,0.0001139984336836853061,0.041992256999999998112,0.04199876999999999777,0.042192883999999999944);
INSERT INTO measurement VALUES(2,1,3,2,0,3,0.0015146666666666667652,2.0971433333333341635e-07,0.00045794577553825456788,0.00098799999999999994597,0.0017370000000000000456,0.0018190000000000000873);
INSERT INTO measurement VALUES(3,1,3,3,0,3,0.00032066666666666669097,3.084813333333333372e-07,0.00055541095896041996638,0.0,0.0,0.00096199999999999996451);
INSERT INTO measurement VALUES(4,1,3,4,0,3,1653418.6666666667442,3847574869.3333330155,62028.822891727788371,1609728.0,1626112.0,1724416.0);
INSERT INTO measurement VALUES(5,1,3,5,0,3,0.042061303666666667588,1.299564288233359564e-08,0.0001139984336836853061,0.041992256999999998112,0.04199876999999999777,0.042192883999999999944);
INSERT INTO measurement VALUES(6,1,2,1,0,3,0.00017720200000000000187,1.979251090000001252e-10,1.4068585891979339526e-05,0.0001627450000000000012,0.00017801399999999999342,0.00019084700000000001099);
INSERT INTO measurement VALUES(7,1,2,2,0,3,0.00075735266666666673125,2.7107007608033330855e-07,0.00052064390525611008598,0.00015664300000000001117,0.0010369470000000000856,0.0010784679999999999613);
INSERT INTO measurement VALUES(8,1,2,3,0,3,0.00032066666666666669097,3.084813333333333372e-07,0.00055541095896041996638,0.0,0.0,0.00096199999999999996451);
INSERT INTO measurement VALUES(9,1,2,5,0,3,0.00017720200000000000187,1.979251090000001252e-10,1.4068585891979339526e-05,0.0001627450000000000012,0.00017801399999999999342,0.00019084700000000001099);
INSERT INTO measurement VALUES(10,2,3,1,0,3,0.32225505700000001141,9.6758929480024099831e-09,9.8366116869592901128e-05,0.32215426499999999521,0.32226010300000001995,0.32235080300000001907);
INSERT INTO measurement VALUES(11,2,3,2,0,3,0.00099900000000000010492,1.7397000000000016747e-08,0.00013189768762188370946,0.00089099999999999997344,0.00096000000000000002432,0.0011460000000000001001);
INSERT INTO measurement VALUES(12,2,3,3,0,3,0.0010266666666666666128,2.1636333333333345161e-08,0.00014709294114040056405,0.00089099999999999997344,0.0010059999999999999498,0.0011830000000000000237);
INSERT INTO measurement VALUES(13,2,3,4,0,3,1630208.0,3372220416.0,58070.82241539205279,1585152.0,1609728.0,1695744.0);
INSERT INTO measurement VALUES(14,2,3,5,0,3,0.32225505700000001141,9.6758929480024099831e-09,9.8366116869592901128e-05,0.32215426499999999521,0.32226010300000001995,0.32235080300000001907);
INSERT INTO measurement VALUES(15,2,2,1,0,3,0.00020244899999999999918,2.0385790000000011345e-10,1.4277881495516067127e-05,0.00019157899999999998975,0.00019714900000000000587,0.00021861900000000000191);
INSERT INTO measurement VALUES(16,2,2,2,0,3,0.00014175500000000000057,1.5469121911000001867e-08,0.00012437492476781645384,0.0,0.00019267599999999999635,0.00023258900000000000537);
INSERT INTO measurement VALUES(17,2,2,3,0,3,0.00098711299999999996615,7.7791413070000077468e-09,8.819944051409854698e-05,0.00089099999999999997344,0.0010059999999999999498,0.0010643390000000000836);
INSERT INTO measurement VALUES(18,2,2,5,0,3,0.00020244899999999999918,2.0385790000000011345e-10,1.4277881495516067127e-05,0.00019157899999999998975,0.00019714900000000000587,0.00021861900000000000191);
INSERT INTO measurement VALUES(19,3,4,1,0,3,0.00071310866666666669882,1.4417362522333329676e-08,0.00012007232204939375644,0.0005750570000000000204,0.00077101399999999998755,0.00079325499999999998009);
INSERT INTO measurement VALUES(20,3,4,2,0,3,0.00068833333333333333176,1.426633333333334435e-08,0.0001194417570757117837,0.00055099999999999994901,0.0007460000000000000268,0.00076800000000000001945);
INSERT INTO measurement VALUES(21,3,4,3,0,3,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(22,3,4,4,0,3,1503232.0,805306368.0,28377.920431208483932,1486848.0,1486848.0,1536000.0);
INSERT INTO measurement VALUES(23,3,4,5,0,3,0.00071310866666666669882,1.4417362522333329676e-08,0.00012007232204939375644,0.0005750570000000000204,0.00077101399999999998755,0.00079325499999999998009);
INSERT INTO measurement VALUES(24,3,5,1,0,3,5.0000000000000001045e-09,0.0,0.0,5.0000000000000001045e-09,5.0000000000000001045e-09,5.0000000000000001045e-09);
INSERT INTO measurement VALUES(25,4,6,1,0,2,0.0010146500000000001871,1.1775804499999984695e-09,3.4315892090983128549e-05,0.00099038500000000009339,0.0010146500000000001871,0.0010389150000000000641);
INSERT INTO measurement VALUES(26,4,6,2,0,2,0.0010085000000000000647,1.8049999999999847197e-10,1.3435028842544346068e-05,0.00099900000000000010492,0.0010085000000000000647,0.0010180000000000000246);
INSERT INTO measurement VALUES(27,4,6,3,0,2,0.0,0.0,0.0,0.0,0.0,0.0);
INSERT INTO measurement VALUES(28,4,6,4,0,2,1482752.0,3355443200.0,57926.187514801975339,1441792.0,1482752.0,1523712.0);
INSERT INTO measurement VALUES(29,4,6,5,0,2,0.0010146500000000001871,1.1775804499999984695e-09,3.4315892090983128549e-05,0.00099038500000000009339,0.0010146500000000001871,0.0010389150000000000641);
INSERT INTO measurement VALUES(30,4,8,1,0,2,5.0000000000000001045e-09,0.0,0.0,5.0000000000000001045e-09,5.0000000000000001045e-09,5.0000000000000001045e-09);
INSERT INTO measurement VALUES(31,5,7,1,0,2,0.0010444205000000000675,5.6626220450000082145e-10,2.3796264507270901062e-05,0.0010275939999999999466,0.0010444205000000000675,0.0010612469999999999716);
INSERT INTO measurement VALUES(32,5,7,2,0,2,0.00050399999999999999921,5.0803199999999997943e-07,0.00071276363543603987911,0.0,0.00050399999999999999921,0.0010079999999999999984);
INSERT INTO measurement VALUES(33,5,7,3,0,2,0.00053750000000000000034,5.7781250000000002643e-07,0.00076013978977553864953,0.0,0.00053750000000000000034,0.0010750000000000000006);
INSERT INTO measurement VALUES(34,5,7,4,0,2,1474560.0,4831838208.0,69511.425017762361678,1425408.0,1474560.0,1523712.0);
INSERT INTO measurement VALUES(35,5,7,5,0,2,0.0010444205000000000675,5.6626220450000082145e-10,2.3796264507270901062e-05,0.0010275939999999999466,0.0010444205000000000675,0.0010612469999999999716);
INSERT INTO measurement VALUES(36,5,8,1,0,2,8.9999999999999995264e-09,0.0,0.0,8.9999999999999995264e-09,8.9999999999999995264e-09,8.9999999999999995264e-09);
INSERT INTO measurement VALUES(37,6,9,6,0,1,5.0,NULL,NULL,5.0,5.0,5.0);
INSERT INTO measurement VALUES(38,6,9,7,0,1,1.0,NULL,NULL,1.0,1.0,1.0);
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
INSERT INTO sample VALUES(1,1,0,1,0.04199876999999999777,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(1,2,0,2,0.042192883999999999944,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(1,3,0,3,0.041992256999999998112,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,1,0,1,0.0017370000000000000456,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,2,0,2,0.00098799999999999994597,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(2,3,0,3,0.0018190000000000000873,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,1,0,1,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,2,0,2,0.00096199999999999996451,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(3,3,0,3,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,1,0,1,1609728.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,2,0,2,1724416.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(4,3,0,3,1626112.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(5,1,0,1,0.04199876999999999777,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(5,2,0,2,0.042192883999999999944,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(5,3,0,3,0.041992256999999998112,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(6,1,0,1,0.00019084700000000001099,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(6,2,0,2,0.00017801399999999999342,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(6,3,0,3,0.0001627450000000000012,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,1,0,1,0.0010784679999999999613,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,2,0,2,0.00015664300000000001117,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(7,3,0,3,0.0010369470000000000856,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,1,0,1,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,2,0,2,0.00096199999999999996451,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(8,3,0,3,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(9,1,0,1,0.00019084700000000001099,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(9,2,0,2,0.00017801399999999999342,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(9,3,0,3,0.0001627450000000000012,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(10,1,0,4,0.32215426499999999521,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,2,0,5,0.32235080300000001907,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(10,3,0,6,0.32226010300000001995,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(11,1,0,4,0.00096000000000000002432,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(11,2,0,5,0.0011460000000000001001,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(11,3,0,6,0.00089099999999999997344,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(12,1,0,4,0.00089099999999999997344,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(12,2,0,5,0.0010059999999999999498,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(12,3,0,6,0.0011830000000000000237,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(13,1,0,4,1585152.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(13,2,0,5,1609728.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(13,3,0,6,1695744.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(14,1,0,4,0.32215426499999999521,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(14,2,0,5,0.32235080300000001907,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(14,3,0,6,0.32226010300000001995,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(15,1,0,4,0.00019157899999999998975,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(15,2,0,5,0.00021861900000000000191,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(15,3,0,6,0.00019714900000000000587,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(16,1,0,4,0.00023258900000000000537,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(16,2,0,5,0.00019267599999999999635,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(16,3,0,6,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(17,1,0,4,0.00089099999999999997344,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(17,2,0,5,0.0010059999999999999498,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(17,3,0,6,0.0010643390000000000836,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(18,1,0,4,0.00019157899999999998975,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(18,2,0,5,0.00021861900000000000191,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(18,3,0,6,0.00019714900000000000587,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(19,1,0,7,0.00079325499999999998009,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(19,2,0,8,0.0005750570000000000204,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(19,3,0,9,0.00077101399999999998755,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(20,1,0,7,0.00076800000000000001945,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(20,2,0,8,0.00055099999999999994901,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(20,3,0,9,0.0007460000000000000268,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(21,1,0,7,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(21,2,0,8,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(21,3,0,9,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(22,1,0,7,1486848.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(22,2,0,8,1536000.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(22,3,0,9,1486848.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(23,1,0,7,0.00079325499999999998009,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(23,2,0,8,0.0005750570000000000204,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(23,3,0,9,0.00077101399999999998755,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(24,1,0,7,5.0000000000000001045e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(24,2,0,8,5.0000000000000001045e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(24,3,0,9,5.0000000000000001045e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(25,1,0,10,0.0010389150000000000641,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(25,2,0,12,0.00099038500000000009339,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(26,1,0,10,0.0010180000000000000246,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(26,2,0,12,0.00099900000000000010492,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(27,1,0,10,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(27,2,0,12,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(28,1,0,10,1441792.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(28,2,0,12,1523712.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(29,1,0,10,0.0010389150000000000641,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(29,2,0,12,0.00099038500000000009339,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(30,1,0,10,5.0000000000000001045e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(30,2,0,12,5.0000000000000001045e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(31,1,0,11,0.0010275939999999999466,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(31,2,0,13,0.0010612469999999999716,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(32,1,0,11,0.0010079999999999999984,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(32,2,0,13,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(33,1,0,11,0.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(33,2,0,13,0.0010750000000000000006,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(34,1,0,11,1425408.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(34,2,0,13,1523712.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(35,1,0,11,0.0010275939999999999466,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(35,2,0,13,0.0010612469999999999716,1,0,100.0,NULL,NULL);
INSERT INTO sample VALUES(36,1,0,11,8.9999999999999995264e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(36,2,0,13,8.9999999999999995264e-09,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(37,1,0,NULL,5.0,1,0,NULL,NULL,NULL);
INSERT INTO sample VALUES(38,1,0,NULL,1.0,1,0,NULL,NULL,NULL);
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
CREATE TABLE caveat (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    benchmark_id INTEGER REFERENCES benchmark,
    metric TEXT, -- a name, since a caveat may be about an event that gave no measurement
    kind TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT;
INSERT INTO caveat VALUES(1,6,NULL,NULL,'add_counter_repetitions','a single repetition shows nothing of the spread; measure three or more (-r 3)');
CREATE TABLE comparison (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    time REAL NOT NULL,
    deciding_metric TEXT NOT NULL,
    threshold REAL NOT NULL, -- a fraction
    noise REAL,              -- a fraction; NULL unless the user gave it
    summary TEXT NOT NULL    -- the verdict in a sentence
) STRICT;
INSERT INTO comparison VALUES(1,'ba13b894-323e-4105-b367-998c217f6701',1798891118.8575210571,'wall-time',0.010000000000000000208,NULL,'B is 1.80x slower, 1.80 to 1.80.');
CREATE TABLE comparison_run (
    comparison_id INTEGER NOT NULL REFERENCES comparison ON DELETE CASCADE,
    side TEXT NOT NULL CHECK (side IN ('base', 'candidate')),
    run_id INTEGER NOT NULL REFERENCES run,
    PRIMARY KEY (comparison_id, side, run_id)
) STRICT, WITHOUT ROWID;
INSERT INTO comparison_run VALUES(1,'base',4);
INSERT INTO comparison_run VALUES(1,'candidate',5);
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
INSERT INTO comparison_result VALUES(1,1,6,7,1,0.0010146500000000001871,0.0010444205000000000675,1.0295014965983941834,0.6190475830647828026,1.7121031734767606646,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,2,6,7,2,0.0010085000000000000647,0.00050399999999999999921,0.4997521070897371076,9.3109407493818181367e-12,26823516040.225502013,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,3,6,7,3,0.0,0.00053750000000000000034,NULL,NULL,NULL,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,4,6,7,4,1482752.0,1474560.0,0.99430194791942516641,0.47763265217405798113,2.0698676255409904634,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,5,6,7,5,0.0010146500000000001871,0.0010444205000000000675,1.0295014965983941834,0.6190475830647828026,1.7121031734767606646,2,2,'paired_t','inconclusive');
INSERT INTO comparison_result VALUES(1,6,8,8,1,5.0000000000000001045e-09,8.9999999999999995264e-09,1.7999999999999993782,1.7999999999999993782,1.7999999999999993782,2,2,'paired_t','worse');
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
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('run',6);
INSERT INTO sqlite_sequence VALUES('comparison',1);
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
PRAGMA application_id = 1651401576;
PRAGMA user_version = 1;
