-- The update changes nothing, but gives a row to return.
INSERT INTO function (name, object) VALUES (:name, :object)
ON CONFLICT DO UPDATE SET name = name
RETURNING id;
