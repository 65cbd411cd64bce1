SELECT id FROM run WHERE label = :name ORDER BY time DESC, id DESC LIMIT 1;
