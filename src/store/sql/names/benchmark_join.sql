-- Joined series have other change points.
DELETE FROM change_point
WHERE benchmark_id IN (:old, :new) AND EXISTS (SELECT 1 FROM measurement WHERE benchmark_id = :new);
UPDATE change_point SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE measurement SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE execution SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE OR REPLACE parameter SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE OR REPLACE run_benchmark SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE run_benchmark SET parent_id = :new WHERE parent_id = :old;
UPDATE profile SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE ratio SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE caveat SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE comparison_result SET benchmark_id = :new WHERE benchmark_id = :old;
UPDATE comparison_result SET base_benchmark_id = :new WHERE base_benchmark_id = :old;
DELETE FROM benchmark WHERE id = :old;
