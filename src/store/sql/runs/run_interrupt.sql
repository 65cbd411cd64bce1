UPDATE run SET state = 'interrupted' WHERE id = :run;
