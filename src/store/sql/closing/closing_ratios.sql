-- A ratio keeps its events' PMU and modifiers: instructions:u over cycles:u is ipc:u. A clock has none that matter.
WITH used AS MATERIALIZED (
    SELECT id, name FROM metric
    WHERE id IN (SELECT metric_id FROM run_benchmark CROSS JOIN measurement USING (run_id, benchmark_id)
                 WHERE run_id IN closing)
), pair (name, above, below, scale) AS MATERIALIZED (
    SELECT replace(a.name, rule.above, rule.name), a.id, b.id, scale
    FROM ratio_rule rule CROSS JOIN used a CROSS JOIN metric b
    WHERE NOT per_clock AND (a.name || ':' GLOB rule.above || ':*' OR a.name GLOB '*/' || rule.above || '[/:]*')
      AND b.name = replace(a.name, rule.above, rule.below)
    UNION ALL
    SELECT iif(r.name = 'ghz', replace(a.name, r.above, r.name), r.name), a.id, b.id, scale
    FROM ratio_rule r CROSS JOIN used a CROSS JOIN used b
    WHERE per_clock AND a.name || ':' GLOB r.above || ':*' AND b.name || ':' GLOB r.below || ':*'
)
INSERT INTO quotient (run_id, benchmark_id, name, above, below, scale)
SELECT a.run_id, a.benchmark_id, pair.name, a.id, b.id, scale
FROM pair
CROSS JOIN closing
-- The + keeps SQLite from building an index of every measurement by metric.
CROSS JOIN measurement a ON a.run_id = closing.run_id AND +a.metric_id = pair.above
CROSS JOIN measurement b ON b.run_id = a.run_id AND b.benchmark_id = a.benchmark_id AND b.metric_id = pair.below
WHERE a.mean IS NOT NULL AND b.mean > 0;

-- The first way that works stands. Where an interval or a CPU lacks a count, only those with both are used. A duration
-- is that of all the CPUs.
WITH uneven AS MATERIALIZED (
    SELECT q.rowid AS id, q.*
    FROM quotient q
    WHERE EXISTS (SELECT 1 FROM caveat WHERE run_id = q.run_id AND kind = 'not_counted')
      AND EXISTS (SELECT 1
                  FROM sample CROSS JOIN slice ON slice.id BETWEEN first_slice AND last_slice
                  WHERE measurement_id IN (above, below) AND slice.status <> 0
                  GROUP BY execution_id, interval_s, scope_id
                  HAVING min(measurement_id) = max(measurement_id))
)
INSERT OR IGNORE INTO ratio (run_id, benchmark_id, name, value, same_execution)
SELECT run_id, benchmark_id, name, scale * sum(top) / sum(bottom), 1
FROM (SELECT q.id, q.run_id, q.benchmark_id, name, scale,
             sum(slice.value) FILTER (WHERE measurement_id = above) AS top,
             sum(slice.value) FILTER (WHERE measurement_id = below) AS bottom
      FROM uneven q
      CROSS JOIN sample ON measurement_id IN (above, below)
      CROSS JOIN slice ON slice.id BETWEEN first_slice AND last_slice
      WHERE slice.in_stats
      GROUP BY q.id, execution_id, interval_s, iif(name IN ('watts', 'cpus-used'), NULL, scope_id))
WHERE top IS NOT NULL AND bottom IS NOT NULL
GROUP BY id;

-- Else the best are counts from one kernel group. Under multiplexing those are the rows with
-- the same running share, even where the statistics use a longer-running duplicate.
INSERT OR IGNORE INTO ratio (run_id, benchmark_id, name, value, same_execution)
SELECT run_id, benchmark_id, name, scale * sum(top) / sum(bottom), 1
FROM (SELECT q.rowid AS id, q.run_id, q.benchmark_id, name, scale,
             avg(value) FILTER (WHERE measurement_id = above) AS top,
             avg(value) FILTER (WHERE measurement_id = below) AS bottom
      FROM quotient q
      CROSS JOIN sample ON measurement_id IN (above, below)
      CROSS JOIN execution ON execution.id = execution_id
      WHERE EXISTS (SELECT 1 FROM caveat WHERE run_id = q.run_id AND kind = 'multiplexed')
        AND running_pct < 100 AND state = 'complete' AND purpose = 0
      GROUP BY q.rowid, execution_id, running_pct)
WHERE top IS NOT NULL AND bottom IS NOT NULL
GROUP BY id;

-- Next, the executions that counted both. Where that is all of them, the means below say the same.
INSERT OR IGNORE INTO ratio (run_id, benchmark_id, name, value, same_execution)
SELECT run_id, benchmark_id, name, scale * sum(top) / sum(bottom), 1
FROM (SELECT q.rowid AS id, run_id, benchmark_id, name, scale,
             sum(value) FILTER (WHERE measurement_id = above)
                 / count(DISTINCT observation) FILTER (WHERE measurement_id = above) AS top,
             sum(value) FILTER (WHERE measurement_id = below)
                 / count(DISTINCT observation) FILTER (WHERE measurement_id = below) AS bottom
      FROM quotient q
      CROSS JOIN sample ON measurement_id IN (above, below) AND in_stats
      WHERE EXISTS (SELECT 1 FROM event_group WHERE run_id = q.run_id AND group_index = 2)
         OR (SELECT n FROM measurement WHERE id = above) <> (SELECT n FROM measurement WHERE id = below)
      GROUP BY q.rowid, execution_id)
WHERE top IS NOT NULL AND bottom IS NOT NULL
GROUP BY id;

INSERT OR IGNORE INTO ratio (run_id, benchmark_id, name, value, same_execution)
SELECT q.run_id, q.benchmark_id, name, scale * a.mean / b.mean,
       a.n IS b.n AND NOT EXISTS (SELECT 1 FROM event_group WHERE run_id = q.run_id AND group_index = 2)
FROM quotient q
CROSS JOIN measurement a ON a.id = above
CROSS JOIN measurement b ON b.id = below;
