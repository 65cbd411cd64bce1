SELECT id, name FROM metric ORDER BY name;
