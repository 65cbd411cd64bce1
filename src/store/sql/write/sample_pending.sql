-- The columns of pending_sample(), in the order of the enum in sample_rows.c.
CREATE TABLE pending_sample (
    measurement_id, observation, part, execution_id, value, in_stats, status, running_pct, scope_id, interval_s,
    slices_before, slice_count, batch HIDDEN
);
