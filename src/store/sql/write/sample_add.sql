-- OR FAIL spares SQLite a journal for this statement alone; the caller rolls everything back.
INSERT OR FAIL INTO sample (
    measurement_id, observation, part, execution_id, value, in_stats, status, running_pct, scope_id, interval_s)
SELECT * FROM pending_sample(:batch);
