# shellcheck shell=bash
# What scripts/benchdb, scripts/test and .ci/run share. Messages go to stderr, since stdout is benchdb's.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# shellcheck disable=SC2034 # for the scripts that source this
build_packages=(gcc libc6-dev make cmake pkgconf libsqlite3-dev libcsv-dev libjson-c-dev libsmartcols-dev libxxhash-dev
    zlib1g-dev libdw-dev libiberty-dev libyaml-dev libjs-chart.js)

say() {
    echo "benchdb: $*" >&2
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1 </dev/null) || {
        echo "$log" >&2
        say "failed: $*"
        return 4
    }
}

# Installs those of the Debian packages that are missing. Elsewhere, CMake names what it cannot find.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID)); then
        command -v sudo >/dev/null || {
            say "packages are missing; as root, run: apt-get install ${missing[*]}"
            return 4
        }
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    # A broken third-party source must not stop the install, which reports its own failure.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# build FOLDER [CMAKE_OPTION...]
build() {
    local folder=$1
    shift
    mkdir -p "$folder"
    say "building in $folder"
    quietly flock "$folder" cmake -S "$root" -B "$folder" "$@" &&
        quietly flock "$folder" cmake --build "$folder" --parallel "$(nproc)"
}
