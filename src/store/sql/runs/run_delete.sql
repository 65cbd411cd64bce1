-- Spelled out, with foreign keys off: a cascade would scan every sample for each execution.
DELETE FROM comparison_result WHERE comparison_id IN (SELECT comparison_id FROM comparison_run WHERE run_id = :run);
DELETE FROM comparison_caveat WHERE comparison_id IN (SELECT comparison_id FROM comparison_run WHERE run_id = :run);
DELETE FROM comparison WHERE id IN (SELECT comparison_id FROM comparison_run WHERE run_id = :run);
DELETE FROM comparison_run WHERE comparison_id IN (SELECT comparison_id FROM comparison_run WHERE run_id = :run);
DELETE FROM change_point WHERE run_id = :run OR previous_run_id = :run;
DELETE FROM slice
WHERE id IN (SELECT slice.id
             FROM measurement
             CROSS JOIN sample ON measurement_id = measurement.id
             CROSS JOIN slice ON slice.id BETWEEN first_slice AND last_slice
             WHERE run_id = :run);
DELETE FROM sample WHERE measurement_id IN (SELECT id FROM measurement WHERE run_id = :run);
DELETE FROM raw_block WHERE execution_id IN (SELECT id FROM execution WHERE run_id = :run);
DELETE FROM measurement WHERE run_id = :run;
DELETE FROM execution WHERE run_id = :run;
DELETE FROM profile_frame WHERE profile_id IN (SELECT id FROM profile WHERE run_id = :run);
DELETE FROM profile_function WHERE profile_id IN (SELECT id FROM profile WHERE run_id = :run);
DELETE FROM profile WHERE run_id = :run;
DELETE FROM run_benchmark WHERE run_id = :run;
DELETE FROM ratio WHERE run_id = :run;
DELETE FROM caveat WHERE run_id = :run;
DELETE FROM event_group WHERE run_id = :run;
DELETE FROM parameter WHERE run_id = :run;
DELETE FROM host_fact WHERE run_id = :run;
DELETE FROM tag WHERE run_id = :run;
DELETE FROM run WHERE id = :run;
