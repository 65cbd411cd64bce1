-- A commit's time, if any of its runs knows it, and its first run.
SELECT (SELECT max(git_commit_time) FROM run WHERE git_commit = :commit), time, uuid
FROM run
WHERE git_commit = :commit
ORDER BY git_commit_time, time, uuid
LIMIT 1;
