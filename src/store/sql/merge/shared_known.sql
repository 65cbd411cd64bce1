SELECT uuid FROM run UNION ALL SELECT uuid FROM shared_run;
