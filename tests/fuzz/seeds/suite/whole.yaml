build: make -j
defaults: &all
  warmup: 1
  threshold: 2%
benchmarks:
  compress:
    <<: *all
    command: ./lz4 -{level} -c "data/big"
    param: {level: [1, 9]}
  words:
    command: [echo, 'no', 1.10]
    setup: |
      true
accept:
  - {benchmark: compress/*, up-to: 5%, reason: safer}
