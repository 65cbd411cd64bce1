SELECT name, object, function_id, self, total, costs, length(costs)
FROM profile_function CROSS JOIN function ON function.id = function_id
WHERE profile_id = :profile
ORDER BY function_id;
