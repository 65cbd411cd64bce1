-- The last comparison of exactly these runs, if it had these settings and this many results.
SELECT id
FROM comparison
WHERE id = (SELECT comparison_id
            FROM comparison_run AS one
            WHERE run_id = :candidate_runs ->> 0
              AND (SELECT count(*) = json_array_length(:base_runs) + json_array_length(:candidate_runs)
                      AND min(iif(side = 'base', run_id IN (SELECT value FROM json_each(:base_runs)),
                                  run_id IN (SELECT value FROM json_each(:candidate_runs))))
                   FROM comparison_run
                   WHERE comparison_id = one.comparison_id)
            ORDER BY comparison_id DESC
            LIMIT 1)
  AND (deciding_metric, threshold, noise) IS (:deciding_metric, :threshold, :noise)
  AND (SELECT count(*) FROM comparison_result WHERE comparison_id = comparison.id) = :result_count;
