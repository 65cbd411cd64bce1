SELECT run_id FROM measurement WHERE benchmark_id = :old
INTERSECT
SELECT run_id FROM measurement WHERE benchmark_id = :new;
