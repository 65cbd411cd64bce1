SELECT id, state = 'running' AS running FROM run WHERE id > :number ORDER BY id;
