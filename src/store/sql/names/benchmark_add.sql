INSERT INTO benchmark (name) VALUES (:name);
