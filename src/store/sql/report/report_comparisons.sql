SELECT id, time, threshold, deciding_metric, summary FROM comparison ORDER BY time DESC, id DESC;
