INSERT OR IGNORE INTO shared_run (uuid) VALUES (:uuid);
