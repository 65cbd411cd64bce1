DROP VIEW IF EXISTS comparisons;
CREATE VIEW comparisons AS
-- One row per stored verdict on one benchmark and metric.
SELECT comparison_id,                         -- joins to comparison_runs and comparison_caveats
       time,                                  -- when it was judged, in Unix seconds
       benchmark.name AS benchmark,           -- the candidate's
       base_benchmark.name AS base_benchmark, -- the base's
       metric.name AS metric,                 -- perf's name with its modifiers, or wall-time, user-time, system-time, max-rss
       metric.unit,                           -- s, B, J, '' for a count, or the source's own
       metric.direction,                      -- which way is better: lower, higher or none
       base,                                  -- its median; its mean with the method paired_mean
       candidate,                             -- likewise; for other pairs, base times ratio
       ratio,                                 -- candidate over base
       ratio_low,                             -- the lower end of its interval: 95%, or more among many
       ratio_high,                            -- the upper end
       n_base,                                -- number of values
       n_candidate,                           -- number of values
       method,                                -- how the interval was found
       verdict,                               -- better, worse, same or inconclusive
       deciding_metric,                       -- from --metric
       threshold,                             -- from --threshold, as a fraction
       noise,                                 -- from --noise, as a fraction; NULL if not given
       summary,                               -- the whole comparison in a sentence
       decides,                               -- 1 if the sentence and the gate went by this result
       confidence,                            -- of the interval, as a fraction; NULL if stored by 1.0.0
       why                                    -- for wall-time, where a change came from; else NULL
FROM comparison_result m
JOIN comparison ON comparison.id = comparison_id
JOIN benchmark base_benchmark ON base_benchmark.id = base_benchmark_id
JOIN benchmark ON benchmark.id = m.benchmark_id
JOIN metric ON metric.id = m.metric_id;
