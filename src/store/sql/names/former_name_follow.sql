-- Earlier names lead straight to the newest.
UPDATE former_name SET new_name = :new_name WHERE kind = :kind AND new_name = :old_name;
