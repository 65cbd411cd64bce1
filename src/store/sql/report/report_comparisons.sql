SELECT id, time, threshold, deciding_metric, summary, letter, noise FROM comparison ORDER BY time DESC, id DESC;
