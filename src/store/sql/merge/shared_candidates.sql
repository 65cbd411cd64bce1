SELECT id, uuid FROM run WHERE state <> 'running' ORDER BY id;
