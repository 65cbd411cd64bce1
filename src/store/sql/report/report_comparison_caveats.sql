SELECT kind, message FROM comparison_caveat WHERE comparison_id = :comparison_id ORDER BY ordinal;
