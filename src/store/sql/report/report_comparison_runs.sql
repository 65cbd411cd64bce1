SELECT side = 'candidate', run_id FROM comparison_run WHERE comparison_id = :comparison_id;
