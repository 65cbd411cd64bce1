-- Which machines have runs here, and since when?
SELECT machine, count(*) AS runs, datetime(min(time), 'unixepoch') || 'Z' AS first_utc,
       datetime(max(time), 'unixepoch') || 'Z' AS last_utc
FROM runs
GROUP BY machine
ORDER BY runs DESC;
