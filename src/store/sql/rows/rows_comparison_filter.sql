-- The condition that picks the comparisons of a range of runs. It leaves out those that will come later: with a listed
-- run, or, where there is no list, with any run beyond the range.
comparison_id IN (
    SELECT comparison_id
    FROM comparison_run mine
    WHERE run_id BETWEEN :first AND :last
      AND NOT EXISTS (SELECT 1 FROM comparison_run
                      WHERE comparison_id = mine.comparison_id AND run_id > :last
                        AND coalesce(instr(:listed, ' ' || run_id || ' '), true)));
