SELECT group_index, events FROM event_group WHERE run_id = :number ORDER BY group_index;
