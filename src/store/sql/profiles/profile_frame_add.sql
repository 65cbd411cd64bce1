INSERT INTO profile_frame (profile_id, number, caller, function_id, self)
VALUES (:profile, :number, :caller, :function, :self);
