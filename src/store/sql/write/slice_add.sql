INSERT OR FAIL INTO slice (value, in_stats, status, running_pct, scope_id, interval_s)
SELECT value, in_stats, status, running_pct, scope_id, interval_s FROM pending_sample(:batch);
