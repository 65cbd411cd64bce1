-- For the dashboard variable `metric`.
SELECT DISTINCT metric FROM stats WHERE benchmark = ${benchmark:sqlstring} ORDER BY metric;
