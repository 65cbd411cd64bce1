SELECT name FROM benchmark WHERE id = :id;
