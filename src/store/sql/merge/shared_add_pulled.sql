INSERT OR IGNORE INTO main.shared_run (uuid) SELECT uuid FROM source.run;
