# Copy to .github/workflows/, and put your own build and benchmark in place of `make` and `./bench`.
# Repository variables:
#   BENCHDB_REPOSITORY  owner/name of a repository that holds benchdb
#   BENCHDB_ACCEPTED    a run id, git:COMMIT or a date; changes up to it no longer fail the job
name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

# One job at a time adds to the history.
concurrency: benchmarks-${{ github.ref }}

jobs:
  benchmarks:
    runs-on: ubuntu-24.04
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.BENCHDB_REPOSITORY }}
          path: .benchdb
      - name: Build benchdb
        run: |
          .benchdb/scripts/benchdb --version
          echo "$PWD/.benchdb/scripts" >> "$GITHUB_PATH"

      # Both sides run in turns on this runner, so a pull request needs no history.
      - name: Compare the pull request with its base
        if: github.event_name == 'pull_request'
        run: |
          benchdb ab --revs "origin/$GITHUB_BASE_REF...HEAD" --build make --fail-on worse --format markdown -- ./bench |
            tee -a "$GITHUB_STEP_SUMMARY"

      - name: Fetch the history
        if: github.event_name == 'push'
        uses: actions/cache/restore@v4
        with:
          path: benchdb.db
          key: benchdb-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: benchdb-
      - name: Measure
        if: github.event_name == 'push'
        run: |
          make
          benchdb run --warmup 1 -r 10 -- ./bench
      - name: Keep the history
        if: github.event_name == 'push'
        uses: actions/cache/save@v4
        with:
          path: benchdb.db
          key: benchdb-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Look for changes
        if: github.event_name == 'push'
        env:
          ACCEPTED: ${{ vars.BENCHDB_ACCEPTED || '2000-01-01' }}
        run: |
          status=0
          benchdb changes --fail-on worse --since "$ACCEPTED" --format markdown | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" = 5 ]; then echo "::notice::benchdb cannot judge this commit yet"; else exit "$status"; fi

      - name: Write the report
        if: ${{ !cancelled() && hashFiles('benchdb.db') != '' }}
        run: benchdb report -o report.html
      # A cache that is unused for a week is dropped, so the database is kept here too.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: benchmarks
          path: |
            report.html
            benchdb.db
