UPDATE execution
SET position = :position, time = :time, state = :state, exit_code = :exit_code, signal = :signal
WHERE id = :id;
