SELECT id FROM run;
