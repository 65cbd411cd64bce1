SELECT group_concat(format('DROP VIEW "%w";', name), '') FROM sqlite_schema WHERE type = 'view';
