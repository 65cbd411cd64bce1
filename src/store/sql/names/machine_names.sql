SELECT name FROM machine WHERE id IN (SELECT machine_id FROM run) ORDER BY name;
