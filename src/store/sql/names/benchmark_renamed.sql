SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name = :name;
