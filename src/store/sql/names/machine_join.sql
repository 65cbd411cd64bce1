-- Joined series have other change points.
DELETE FROM change_point
WHERE run_id IN (SELECT id FROM run WHERE machine_id IN (:old, :new))
  AND EXISTS (SELECT 1 FROM run WHERE machine_id = :new);
UPDATE run SET machine_id = :new WHERE machine_id = :old;
DELETE FROM machine WHERE id = :old;
