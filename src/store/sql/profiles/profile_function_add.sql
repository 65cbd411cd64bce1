-- Masking can give two functions one name.
INSERT INTO profile_function (profile_id, function_id, self, total, costs)
VALUES (:profile, :function, :self, :total, CAST(:costs AS BLOB))
ON CONFLICT DO UPDATE SET self = self + excluded.self;
