-- A limit in place of NULL would be taken for a table's name from SQLite 3.46.1 on.
SELECT quick_check FROM pragma_quick_check(NULL, 'source') WHERE quick_check <> 'ok'
UNION ALL
SELECT 'a row of ' || "table" || ' refers to a missing ' || parent FROM pragma_foreign_key_check(NULL, 'source')
UNION ALL
SELECT 'its raw rows are malformed'
FROM source.raw_block
WHERE CASE WHEN json_valid(lines) THEN json_type(lines) <> 'array' ELSE 1 END
UNION ALL
SELECT 'a value is not finite' FROM source.sample WHERE abs(value) = 1e999
UNION ALL
SELECT 'its samples claim slices that it does not have'
FROM (SELECT min(coalesce(last_slice - first_slice, -1)) AS shortest, total(last_slice - first_slice + 1) AS claimed
      FROM source.sample WHERE first_slice IS NOT NULL)
WHERE shortest < 0 OR claimed > (SELECT count(*) FROM source.slice)
LIMIT 1;
