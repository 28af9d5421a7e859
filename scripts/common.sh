# shellcheck shell=sh
# Set-up that several scripts share. Source it from the root of the checkout.

TARGET=${CARGO_TARGET_DIR:-$PWD/target}
# A fresh rustup install is not on the PATH until the next login.
PATH="$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin"

fail() {
    echo "scripts/${0##*/}: $1" >&2
    exit 2
}

# A download can stall or break, so each gets three tries of ten minutes.
download() {
    for try in 1 2 3; do
        if command -v timeout >/dev/null; then timeout 600 "$@" && return; else "$@" && return; fi
        sleep "$((try * 5))"
    done
    fail "gave up on: $*"
}

# conda_tools FOLDER PACKAGE...
# Installs packages from conda-forge in FOLDER, unless they are there already.
conda_tools() {
    prefix=$1
    shift
    [ "$(cat "$prefix/installed" 2>/dev/null)" = "$*" ] && return
    command -v micromamba >/dev/null || fail "micromamba was not found. Install it, then run this again."
    download micromamba create --yes --quiet --root-prefix "$TARGET/mamba" --prefix "$prefix" --override-channels \
        --channel conda-forge "$@"
    echo "$*" >"$prefix/installed"
}

# loopback_only BWRAP COMMAND...
# Runs a command with no network but its own loopback, none of the caller's variables, and only /tmp to write in.
loopback_only() {
    bwrap=$1
    shift
    env -i PATH="$PATH" HOME=/tmp "$bwrap" --unshare-all --die-with-parent --ro-bind / / --dev /dev --proc /proc \
        --tmpfs /tmp --ro-bind "$PWD" "$PWD" --ro-bind "$TARGET" "$TARGET" "$@"
}
