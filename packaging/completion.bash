# shellcheck shell=bash
# Bash completion for benchdb. Commands and options come from its help, runs and views from the database.

_benchdb_runs() {
    "$@" --format csv "SELECT DISTINCT label FROM runs WHERE label NOT GLOB '*[^A-Za-z0-9_./-]*'" | tail -n +2
    echo @
}

_benchdb_candidates() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} word=$1 previous=$2 query i
    query=("$program" query)
    for ((i = 2; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -- ]] && return
        [[ ${COMP_WORDS[i]} == --db ]] && query+=(--db "${COMP_WORDS[i + 1]}")
    done
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
    elif [[ $previous == --format ]]; then
        printf '%s\n' text json csv markdown
    elif [[ $previous == --collector ]]; then
        printf '%s\n' auto native perf valgrind
    elif [[ $word == -* ]]; then
        "$program" "$command" --help | sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p'
    elif [[ $previous == query ]]; then
        "$program" query --format csv | sed '1d; s/,.*//'
    elif [[ $previous == export ]]; then
        printf '%s\n' summary artifacts profile
        "${query[@]}" --format csv "SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT GLOB '*[^a-z_]*'" |
            tail -n +2
    elif [[ $previous == rename ]]; then
        printf '%s\n' benchmark machine
    elif [[ $previous != @(--db|-o|--output) && $command == @(show|compare|label|rm|export) ]]; then
        _benchdb_runs "${query[@]}"
    fi
}

_benchdb() {
    local candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        [[ $candidate == "$2"* ]] && COMPREPLY+=("$candidate")
    done < <(_benchdb_candidates "$2" "$3" 2>/dev/null)
    return 0
}

complete -o default -o bashdefault -F _benchdb benchdb
