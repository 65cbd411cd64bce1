SELECT sum(value), execution_id, (SELECT repetition FROM execution WHERE id = execution_id)
FROM sample
WHERE measurement_id = :measurement_id AND in_stats AND value IS NOT NULL
GROUP BY observation;
