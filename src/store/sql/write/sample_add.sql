-- Runs before slice_add, whose rows follow the last id. OR FAIL spares SQLite a journal for this statement alone: the
-- caller rolls everything back.
INSERT OR FAIL INTO sample (
    measurement_id, observation, part, execution_id, value, in_stats, status, running_pct, first_slice, last_slice)
SELECT measurement_id, observation, part, execution_id, value, in_stats, status, running_pct,
       iif(slice_count, (SELECT coalesce(max(id), 0) FROM slice) + slices_before + 1, NULL),
       iif(slice_count, (SELECT coalesce(max(id), 0) FROM slice) + slices_before + slice_count, NULL)
FROM pending_sample(:batch);
