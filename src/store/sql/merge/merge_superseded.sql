-- Runs that were merged before they had ended.
SELECT ours.id
FROM source.run theirs CROSS JOIN main.run ours USING (uuid)
WHERE ours.state = 'interrupted' AND theirs.state IN ('complete', 'failed')
LIMIT 1;
