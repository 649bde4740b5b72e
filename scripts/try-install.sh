#!/usr/bin/env bash
# Tries the three ways to install, on Linux, from a clone of the committed code. Each
# binary must do the main job once the clone is gone, and the one for the other
# architecture must pass the gate under qemu-user.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

git clone --quiet "file://$root" "$tmp/clone"
cd "$tmp/clone"
GOBIN=$tmp/make make install
GOBIN=$tmp/go go install ./cmd/puzzlelab
make dist
(cd dist && sha256sum --check --quiet SHA256SUMS)
for arch in amd64 arm64; do
	mkdir "$tmp/$arch"
	tar -C "$tmp/$arch" --strip-components=1 -xzf dist/*-linux-$arch.tar.gz
done
test -s "$tmp/amd64/scripts/players/numberley.py" # the README runs it
mv bench/baseline.json "$tmp"
cd "$tmp"
rm -rf clone

native=$(go env GOHOSTARCH)
for way in make go "$native"; do
	"$way/puzzlelab" run numberley --count 1 --out "out-$way" >table.txt
	grep -E '^optimal +23283 ' table.txt
	test -s "out-$way/index.html"
done
if [ "$native" = amd64 ]; then foreign=(qemu-aarch64 arm64/puzzlelab); else foreign=(qemu-x86_64 amd64/puzzlelab); fi
"${foreign[@]}" version
"${foreign[@]}" check --baseline baseline.json --strict
