SELECT id FROM metric WHERE name = :name AND unit = :unit AND direction = :direction;
