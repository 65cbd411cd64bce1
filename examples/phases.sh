#!/bin/sh
# Phases and a number of the script's own. Outside benchdb it runs all the same.
#
#     benchdb run -r 10 --name squeeze -- examples/phases.sh
#     benchdb compare @:squeeze/fast @:squeeze/best
set -eu

phase() {
    [ -n "${BENCHDB_FD:-}" ] || return 0
    echo "phase $1" >&"$BENCHDB_FD"
    read -r _ <&"$BENCHDB_FD" # benchdb answers once it has read the counters
}

metric() {
    [ -z "${BENCHDB_FD:-}" ] || echo "metric $*" >&"$BENCHDB_FD"
}

phase fast
metric size "$(seq 200000 | gzip --fast | wc -c)" B
phase best
metric size "$(seq 200000 | gzip --best | wc -c)" B
