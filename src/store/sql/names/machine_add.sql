INSERT INTO machine (name) VALUES (:name) RETURNING id;
