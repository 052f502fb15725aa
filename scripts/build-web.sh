#!/bin/sh
# Builds the static web app into a folder that any web server can host:
#
#     scripts/build-web.sh [FOLDER]      (by default, target/site)
#
# It needs Rust's wasm32-unknown-unknown target. If Rust lacks it, it comes from
# rustup, or else from conda-forge into the cache folder. So does Binaryen's
# wasm-opt, without which the app works, but is larger.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
site=${1:-$root/target/site}
target=wasm32-unknown-unknown
cache="${XDG_CACHE_HOME:-$HOME/.cache}/grundy"
prefix="$cache/rust-wasm"

has_target() {
    [ -d "$("$1" --print sysroot 2>/dev/null)/lib/rustlib/$target" ]
}

if ! has_target rustc && ! has_target "$prefix/bin/rustc"; then
    if ! timeout 120 rustup target add $target 2>/dev/null; then
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge rust=1.95 rust-std-$target
    fi
fi
if ! has_target rustc; then
    export RUSTC="$prefix/bin/rustc"
    PATH="$PATH:$prefix/bin"
fi

PATH="$cache/binaryen/bin:$PATH"
if ! command -v wasm-opt >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$cache/binaryen" --override-channels \
        --channel conda-forge binaryen || true
fi
# In the order of their names, the copies of a generic function lie together, and compress
# well. So the names are kept for wasm-opt.
can_shrink=false
if wasm-opt --help 2>/dev/null | grep -q reorder-functions-by-name; then
    can_shrink=true
    export CARGO_PROFILE_WEB_STRIP=false
fi

# engine FILE FEATURES
engine() {
    cargo build --manifest-path "$root/Cargo.toml" --locked --package grundy-wasm --features "$2" \
        --target $target --profile web --target-dir "$root/target/wasm"
    built="$root/target/wasm/$target/web/grundy_wasm.wasm"
    if ! $can_shrink || ! wasm-opt -Oz --reorder-functions-by-name --strip-debug \
        --strip-producers "$built" -o "$draft/$1"; then
        echo "The engine is not shrunk, for want of a recent wasm-opt." >&2
        cp "$built" "$draft/$1"
    fi
}

# Apart from FOLDER, so that the list for offline use has the app's files alone.
draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
engine grundy.wasm ""
engine prover.wasm prover
cp -R "$root/crates/grundy/web/." "$root/crates/wasm/web/." "$draft"
files=$(cd "$draft" && find . -type f | LC_ALL=C sort | xargs cksum)
printf 'const CHECKSUMS = `%s`;\n' "$files" >"$draft/checksums.js"
mkdir -p "$site"
cp -R "$draft"/* "$site"
echo "The static app is in $site."
