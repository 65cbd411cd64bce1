-- An imported run may have an abbreviated commit, and so may the question.
SELECT id
FROM run
WHERE git_commit >= substr(:name, 1, 4) AND git_commit < substr(:name, 1, 4) || 'z'
  AND (git_commit = :name
       OR length(:name) >= 4 AND substr(git_commit, 1, length(:name)) = substr(:name, 1, length(git_commit)))
  AND state = 'complete'
ORDER BY git_dirty IS 1, time DESC, id DESC
LIMIT 1;
