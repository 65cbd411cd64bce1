-- Which are the latest stored verdicts that say worse?
SELECT comparison_id, time, benchmark, metric, unit, base, candidate, round(100 * (ratio - 1), 2) AS change_pct
FROM comparisons
WHERE verdict = 'worse' AND (metric = deciding_metric OR metric GLOB deciding_metric || ':*')
ORDER BY comparison_id DESC
LIMIT 50;
