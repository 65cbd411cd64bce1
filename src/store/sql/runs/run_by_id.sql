SELECT id FROM run WHERE id = :number;
