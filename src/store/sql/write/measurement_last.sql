SELECT max(id) FROM measurement;
