#!/usr/bin/env bash
# Installs the committed project in each of the four ways, outside the checkout,
# and has each copy prove a rule file. It needs maturin on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# What is tested is what the packages hold, so the builds are quick and shared.
export CARGO_TARGET_DIR="$root/target/packages" CARGO_PROFILE_RELEASE_OPT_LEVEL=0
# Cargo takes a git checkout never to change, and would keep an earlier commit's crates.
rm -rf "$CARGO_TARGET_DIR"/release/.fingerprint/grundy*
printf 'game chips\nposition n\nmove n - k for k in {1, 3, 4}\n' > chips.game

proves() {
    "$2/bin/grundy" prove chips.game --lean chips.lean --json | grep '"status":"proved"' >/dev/null
    echo "ok: $1"
}

git init --quiet source
git -C "$root" archive HEAD | tar -x -C source
git -C source add --all
git -C source -c user.name=test -c user.email=test@localhost commit --quiet --message copy

cargo install --quiet --locked --git "file://$work/source" --root from-git grundy
proves "cargo install from a git URL" from-git

(cd source && cargo package --quiet --locked --no-verify --workspace \
    --exclude grundy-python --exclude grundy-wasm --target-dir ../packaged)
mkdir crates
for crate in packaged/package/*.crate; do tar -xzf "$crate" -C crates; done
# The unpacked crates stand in for the registry.
patches=()
for folder in crates/grundy-[a-z]*; do
    name=$(basename "${folder%-*}")
    patches+=(--config "patch.crates-io.$name.path='$work/$folder'")
done
cargo install --quiet --path crates/grundy-[0-9]* --root from-crates "${patches[@]}"
proves "cargo install from the packaged crates" from-crates

(cd source && maturin build --quiet --release --out ../wheels)
python3 -m venv from-wheel
from-wheel/bin/pip install --quiet wheels/*.whl
from-wheel/bin/python -c 'import grundy; assert grundy.prove("chips.game").period == 7'
proves "pip install of the wheel" from-wheel

python3 -m venv from-url
from-url/bin/pip install --quiet "git+file://$work/source"
proves "pip install from a git URL" from-url
echo "4 passed"
