SELECT id
FROM machine
WHERE name = coalesce((SELECT new_name FROM former_name WHERE kind = 'machine' AND old_name = :name), :name);
