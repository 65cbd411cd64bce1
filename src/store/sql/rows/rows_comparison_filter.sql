-- The condition that picks a run's comparisons, leaving out those that will come with a later run.
comparison_id IN (
    SELECT comparison_id
    FROM comparison_run mine
    WHERE run_id = :number
      AND NOT EXISTS (SELECT 1 FROM comparison_run
                      WHERE comparison_id = mine.comparison_id AND run_id > :number
                        AND coalesce(instr(:listed, ' ' || run_id || ' '), true)));
