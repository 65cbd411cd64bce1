-- A run_id is unique only inside one file, so each row names its source. A row that is sent twice is kept once:
-- read with FINAL.
CREATE TABLE IF NOT EXISTS history (
    source String, run_id UInt64, time Float64, label Nullable(String),
    benchmark String, metric String, unit String, direction String, machine String,
    git_commit Nullable(String), git_commit_time Nullable(Float64), git_branch Nullable(String),
    n Nullable(UInt64), mean Float64, stddev Nullable(Float64), median Nullable(Float64)
) ENGINE = ReplacingMergeTree ORDER BY (benchmark, metric, source, run_id);

-- `row` numbers a run's samples. Per-CPU and interval rows with the same observation add up to one value.
CREATE TABLE IF NOT EXISTS samples (
    source String, run_id UInt64, row UInt64,
    benchmark String, metric String, unit String, observation UInt64, repetition UInt64,
    scope Nullable(String), interval_s Nullable(Float64), value Nullable(Float64), status String, in_stats UInt8
) ENGINE = ReplacingMergeTree ORDER BY (benchmark, metric, source, run_id, row);
