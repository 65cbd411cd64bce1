-- Whether a complete run measured everything just once. Each group of events has its own times.
SELECT state = 'complete'
       AND NOT EXISTS (SELECT 1 FROM execution WHERE run_id = :run AND repetition > 1 AND purpose = 0)
       AND (NOT :has_repeats OR EXISTS (SELECT 1 FROM event_group WHERE run_id = :run AND group_index = 2))
FROM run
WHERE id = :run;
