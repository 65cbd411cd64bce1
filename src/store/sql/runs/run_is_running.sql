SELECT state = 'running' FROM run WHERE id = :number;
