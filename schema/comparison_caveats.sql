DROP VIEW IF EXISTS comparison_caveats;
CREATE VIEW comparison_caveats AS
-- One row per reason to doubt a comparison.
SELECT comparison_id, -- joins to comparisons
       kind,          -- a fixed name, such as unpaired
       message        -- what is wrong and what to do about it
FROM comparison_caveat;
