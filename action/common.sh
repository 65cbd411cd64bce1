# shellcheck shell=bash
# What gate and record share. Each leaves summary.md, report.html and benchdb.db in $BENCHDB_RESULTS.

results=${BENCHDB_RESULTS:-benchdb-results}
mkdir -p "$results"
results=$(realpath "$results")
export BENCHDB_DB=$results/benchdb.db
summary=$results/summary.md
: >"$summary"
# shellcheck disable=SC2034 # for the scripts that source this
suite=(--suite "${BENCHDB_SUITE_FILE:-benchdb.yaml}")
program=${BENCHDB:-$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../scripts/benchdb}
"$program" --version

# Runs benchdb. If it fails with more than a verdict, the summary gets its last words.
benchdb() {
    local messages status=0
    messages=$(mktemp)
    { "$program" "$@" 2>&1 >&3 3>&- | tee "$messages" >&2; } 3>&1 || status=$?
    if ((status)) && [[ -s $messages ]]; then
        printf "\n\`benchdb %s\` said:\n\n" "$1" >>"$summary"
        tail -n 20 "$messages" | tr -d '\r' | cut -c 1-500 | sed 's/^/    /' >>"$summary"
    fi
    rm "$messages"
    return "$status"
}

# CI's clones are shallow by default.
fetch_whole_history() {
    [[ $(git rev-parse --is-shallow-repository) == false ]] || git fetch --quiet --unshallow --tags origin
}

write_report() {
    [[ ! -e $BENCHDB_DB ]] || "$program" report -o "$results/report.html" || true
}
