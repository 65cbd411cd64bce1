INSERT INTO comparison (uuid, time, deciding_metric, threshold, noise, summary)
VALUES (:uuid, :time, :deciding_metric, :threshold, :noise, :summary)
RETURNING id;
