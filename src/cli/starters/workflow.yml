# Gates pull requests, and keeps the main branch's history, with the benchmarks in benchdb.yaml.
name: Benchmarks

on:
  pull_request:
  push:
    branches: [@BRANCH@]

permissions:
  contents: write # the history is on a git ref
  pull-requests: write # the comment

jobs:
  benchmarks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - uses: @ACTION@
