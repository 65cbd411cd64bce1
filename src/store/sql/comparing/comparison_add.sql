INSERT INTO comparison (uuid, time, deciding_metric, threshold, noise, summary, letter)
VALUES (:uuid, :time, :deciding_metric, :threshold, :noise, :summary, :letter)
RETURNING id;
