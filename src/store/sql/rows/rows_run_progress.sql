SELECT count(*) FILTER (WHERE state = 'complete' AND NOT warmup) AS complete,
       count(*) FILTER (WHERE NOT warmup) AS planned,
       coalesce(max(repetition) FILTER (WHERE NOT warmup), 0) AS repetitions,
       coalesce(max(group_index), 0) AS groups
FROM execution
WHERE run_id = :number;
