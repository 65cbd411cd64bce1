-- A file of format 1 may remember a name with its secret.
SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name IN (:name, :given_name);
