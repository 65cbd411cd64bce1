INSERT INTO raw_block (execution_id, first_line, lines) VALUES (:execution, :first_line, :lines);
