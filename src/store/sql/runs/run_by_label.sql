SELECT id FROM run WHERE label = :name AND state = 'complete' ORDER BY time DESC, id DESC LIMIT 1;
