# The benchmarks for `benchdb run`, `benchdb ab --revs` and `benchdb bisect`.
# A key is a long option of theirs, and paths are relative to this file.

# build: make -j    # once for each revision

defaults:
  warmup: 1
  threshold: 2%

benchmarks:
  # The key is the name of its history. Replace this one with your own.
  example:
    command: gzip -{level} -c benchdb.yaml
    param: {level: [1, 9]}

  # decompress:
  #   setup: gzip -c data/big > big.gz
  #   command: gzip -d -c big.gz
  #   threshold: 1%

  # micro:
  #   command: build/micro --benchmark_format=json
  #   read-output: true

# A line lets one slowdown through the gates, in the change that adds the line.
# accept:
#   - {benchmark: decompress, up-to: 5%, reason: checks the bounds now}
