INSERT OR REPLACE INTO event_group (run_id, group_index, events) VALUES (:run, :group_index, :value);
