INSERT INTO scope (name) VALUES (:name) RETURNING id;
