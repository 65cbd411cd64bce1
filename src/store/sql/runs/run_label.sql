UPDATE run SET label = :label WHERE id = :run;
