-- A new comparison may be of runs that were merged earlier, so these go by uuid.
CREATE TEMP TABLE comparison_map (theirs INTEGER PRIMARY KEY, ours);
INSERT INTO comparison_map
SELECT id,
       row_number() OVER (ORDER BY id) + coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'comparison'), 0)
FROM source.comparison
WHERE uuid NOT IN (SELECT uuid FROM main.comparison);

INSERT INTO main.comparison (id, uuid, time, deciding_metric, threshold, noise, summary, letter)
SELECT ours, uuid, time, deciding_metric, threshold, noise, summary, letter
FROM comparison_map CROSS JOIN source.comparison ON id = theirs;

INSERT INTO main.comparison_run (comparison_id, side, run_id)
SELECT ours, side, (SELECT id FROM main.run WHERE uuid = (SELECT uuid FROM source.run WHERE id = run_id))
FROM comparison_map CROSS JOIN source.comparison_run ON comparison_id = theirs;

INSERT INTO main.comparison_caveat (comparison_id, ordinal, kind, message)
SELECT ours, ordinal, kind, message FROM comparison_map CROSS JOIN source.comparison_caveat ON comparison_id = theirs;

INSERT INTO main.comparison_result (
    comparison_id, ordinal, base_benchmark_id, benchmark_id, metric_id, base, candidate, ratio, ratio_low, ratio_high,
    n_base, n_candidate, method, verdict, decides, confidence, why)
SELECT c.ours, ordinal, a.ours, b.ours, k.ours, base, candidate, ratio, ratio_low, ratio_high,
       n_base, n_candidate, method, verdict, decides, confidence, why
FROM comparison_map c
CROSS JOIN source.comparison_result ON comparison_id = c.theirs
LEFT JOIN benchmark_map a ON a.theirs = base_benchmark_id
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id
LEFT JOIN metric_map k ON k.theirs = metric_id;

INSERT INTO main.change_point (
    run_id, previous_run_id, benchmark_id, metric_id, kind, level_before, level_after, ratio)
SELECT r.ours, (SELECT id FROM main.run WHERE uuid = (SELECT uuid FROM source.run WHERE id = previous_run_id)),
       b.ours, k.ours, kind, level_before, level_after, ratio
FROM run_map r
CROSS JOIN source.change_point ON run_id = r.theirs
LEFT JOIN benchmark_map b ON b.theirs = benchmark_id
LEFT JOIN metric_map k ON k.theirs = metric_id;
