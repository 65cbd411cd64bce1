SELECT value FROM span CROSS JOIN total ON rank BETWEEN first AND last WHERE span.measurement_id = :measurement_id;
