SELECT number, caller, function_id, self FROM profile_frame WHERE profile_id = :profile ORDER BY number;
