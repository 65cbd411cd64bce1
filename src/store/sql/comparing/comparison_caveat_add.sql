INSERT INTO comparison_caveat (comparison_id, ordinal, kind, message) VALUES (:comparison_id, :ordinal, :kind, :message);
