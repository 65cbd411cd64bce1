INSERT INTO metric (name, unit, direction, noise_class, grain) VALUES (:name, :unit, :direction, :noise, :grain) RETURNING id;
