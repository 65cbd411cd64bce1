INSERT INTO scope (name) VALUES (:name);
