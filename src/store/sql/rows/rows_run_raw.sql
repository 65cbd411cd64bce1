SELECT group_index, repetition, each.value AS line
FROM execution
CROSS JOIN raw_block ON raw_block.execution_id = execution.id
CROSS JOIN json_each(raw_block.lines) AS each
WHERE run_id = :number AND purpose = 0
ORDER BY execution.id, raw_block.id;
