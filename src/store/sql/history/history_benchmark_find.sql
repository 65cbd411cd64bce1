SELECT id
FROM benchmark
WHERE name = coalesce((SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name = :name), :name);
