INSERT OR REPLACE INTO run_benchmark (
    run_id, benchmark_id, kind, parent_id, part, primary_metric, threshold, recipe, fingerprint)
VALUES (:run, :benchmark, :kind, :parent, :part, :primary_metric, :threshold, :recipe, :fingerprint);
