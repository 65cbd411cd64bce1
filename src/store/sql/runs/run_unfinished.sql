SELECT id FROM run WHERE state = 'running';
