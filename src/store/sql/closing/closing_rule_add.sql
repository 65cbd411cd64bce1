INSERT INTO ratio_rule VALUES (:name, :above, :below, :scale, :per_clock);
