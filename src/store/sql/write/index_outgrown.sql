-- The definition of the index that a large import keeps jumping about in, if the import is most of the table.
SELECT sql
FROM sqlite_schema
WHERE name = 'measurement_by_benchmark' AND 2 * :imported > (SELECT coalesce(max(id), 0) FROM measurement);
