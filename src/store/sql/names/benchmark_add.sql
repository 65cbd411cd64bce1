INSERT INTO benchmark (name) VALUES (:name) RETURNING id;
