SELECT id FROM scope WHERE name = :name;
