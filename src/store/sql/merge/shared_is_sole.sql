SELECT count(*) = 1 AND min(uuid) = :uuid FROM source.run;
