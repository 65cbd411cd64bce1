-- One row for each value that counts, its parts added up.
SELECT sum(value) FROM sample WHERE measurement_id = :id AND in_stats GROUP BY observation;
