INSERT INTO metric (name, unit, direction) VALUES (:name, :unit, :direction) RETURNING id;
