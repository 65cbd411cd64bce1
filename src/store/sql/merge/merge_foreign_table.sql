-- A view or a virtual table under one of our names could run for ever.
SELECT ours.name
FROM main.sqlite_schema ours
WHERE ours.type = 'table' AND instr(:migrations, 'TABLE ' || ours.name || ' (')
  AND NOT EXISTS (SELECT 1 FROM source.sqlite_schema WHERE name = ours.name AND type = 'table' AND rootpage > 0)
LIMIT 1;
