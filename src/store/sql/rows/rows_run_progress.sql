SELECT count(*) FILTER (WHERE state = 'complete' AND purpose = 0) AS complete,
       count(*) FILTER (WHERE purpose = 0) AS planned,
       coalesce(max(repetition) FILTER (WHERE purpose = 0), 0) AS repetitions,
       coalesce(max(group_index), 0) AS groups
FROM execution
WHERE run_id = :number;
