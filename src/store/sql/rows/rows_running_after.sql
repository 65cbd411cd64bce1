SELECT id FROM run WHERE state = 'running' AND id > :number ORDER BY id LIMIT 1;
