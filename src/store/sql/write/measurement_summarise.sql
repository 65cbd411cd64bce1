UPDATE measurement
SET from_summary = 1, n = :n, mean = :mean, variance = :stddev * :stddev, stddev = :stddev,
    min = :min, median = :median, max = :max
WHERE id = :id;
