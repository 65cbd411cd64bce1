-- A name that is taken up again is no longer a former one.
DELETE FROM former_name WHERE kind = :kind AND old_name = :new_name AND old_name <> :old_name;
