SELECT id FROM benchmark WHERE name = :name;
