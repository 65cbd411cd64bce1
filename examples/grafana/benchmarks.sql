-- For the dashboard variable `benchmark`.
SELECT name FROM benchmark ORDER BY name;
