-- A run that has lost results must not stand for its whole file: the runs that have those may be removed.
UPDATE run SET uuid = :uuid WHERE id = :run;
