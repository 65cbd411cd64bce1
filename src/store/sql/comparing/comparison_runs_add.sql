INSERT INTO comparison_run (comparison_id, side, run_id)
SELECT :comparison_id, 'base', value FROM json_each(:base_runs)
UNION ALL
SELECT :comparison_id, 'candidate', value FROM json_each(:candidate_runs);
