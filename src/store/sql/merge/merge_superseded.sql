-- Runs that were merged before they had ended, and have got further since.
SELECT ours.id
FROM source.run theirs CROSS JOIN main.run ours USING (uuid)
WHERE ours.state = 'interrupted'
  AND (theirs.state IN ('complete', 'failed')
       OR (SELECT count(*) FROM source.execution WHERE run_id = theirs.id AND state <> 'planned')
          > (SELECT count(*) FROM main.execution WHERE run_id = ours.id AND state <> 'planned'))
LIMIT 1;
