UPDATE measurement
SET n = :n, mean = :mean, variance = :variance, stddev = :stddev, min = :min, median = :median, max = :max
WHERE id = :id;
