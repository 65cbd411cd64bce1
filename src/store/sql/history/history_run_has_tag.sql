SELECT 1
FROM tag
WHERE run_id = :run_id AND key = substr(:tag, 1, instr(:tag, '=') - 1) AND value = substr(:tag, instr(:tag, '=') + 1);
