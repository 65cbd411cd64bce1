INSERT OR REPLACE INTO former_name (kind, old_name, new_name) VALUES (:kind, :old_name, :new_name);
