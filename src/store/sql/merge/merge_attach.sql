ATTACH :name AS source;
