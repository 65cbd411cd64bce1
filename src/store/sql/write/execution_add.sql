INSERT INTO execution (position, time, state, exit_code, signal, run_id, benchmark_id, group_index, repetition, purpose)
VALUES (:position, :time, :state, :exit_code, :signal, :run, :benchmark, :group_index, :repetition, :purpose);
