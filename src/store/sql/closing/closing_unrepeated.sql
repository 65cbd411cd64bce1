-- The complete runs that measured everything just once.
SELECT id
FROM run
WHERE id IN closing AND state = 'complete'
  AND NOT EXISTS (SELECT 1 FROM execution WHERE run_id = run.id AND repetition > 1 AND purpose = 0)
  AND (EXISTS (SELECT 1 FROM event_group WHERE run_id = run.id AND group_index = 2)
       OR NOT EXISTS (SELECT 1 FROM measurement WHERE run_id = run.id AND (n > 1 OR from_summary AND n IS NULL)));
