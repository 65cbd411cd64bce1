-- A file of format 1 may remember a name with its secret. A phase that is new follows its process.
SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name = :name
UNION ALL
SELECT new_name FROM former_name WHERE kind = 'benchmark' AND old_name = :given_name
UNION ALL
SELECT new_name || '/' || :phase FROM former_name WHERE kind = 'benchmark' AND old_name = :process;
