-- The benchmarks of one run, or of each run of a commit: clean work trees first, then the newest.
-- A side of an `ab --together` cannot stand for its commit, and neither can a rerun, which had a later work tree.
-- An imported run may have an abbreviated commit, and so may the question.
WITH chosen (id) AS (
    SELECT :run
    UNION ALL
    SELECT id
    FROM run
    WHERE git_commit >= substr(:commit, 1, 4) AND git_commit < substr(:commit, 1, 4) || 'z'
      AND NOT EXISTS (SELECT 1 FROM host_fact WHERE run_id = run.id AND key IN ('together', 'rerun_of'))
      AND (git_commit = :commit
           OR length(:commit) >= 4 AND substr(git_commit, 1, length(:commit)) = substr(:commit, 1, length(git_commit))))
SELECT run.id, run.state = 'complete', machine.name, benchmark.name
FROM chosen
JOIN run USING (id)
JOIN machine ON machine.id = run.machine_id
LEFT JOIN benchmark ON benchmark.id IN (
    SELECT benchmark_id FROM measurement WHERE run_id = run.id
    UNION ALL SELECT benchmark_id FROM run_benchmark WHERE run_id = run.id
    UNION ALL SELECT benchmark_id FROM caveat WHERE run_id = run.id)
ORDER BY run.git_dirty IS 1, run.time DESC, run.id DESC;
