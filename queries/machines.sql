-- Which machines have runs here, and since when?
SELECT machine, count(*) AS runs, datetime(min(time), 'unixepoch') AS first_utc, datetime(max(time), 'unixepoch') AS last_utc
FROM runs
GROUP BY machine
ORDER BY runs DESC;
