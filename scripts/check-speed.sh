#!/usr/bin/env bash
# Builds the work tree and an older commit, and runs the timing gate on the two.
# Further arguments go to `puzzlelab check`. The work tree is left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! commit=$(git rev-parse --quiet --verify "${1:-}^{commit}"); then
	echo "check-speed: '${1:-}' is no commit: use make check-speed BASE=REF, or $0 REF [flags for check]" >&2
	exit 2
fi
if git diff --quiet "$commit"; then
	echo "check-speed: the work tree is the same as $1, so the check could not fail: to check the last commit, use BASE=HEAD^" >&2
	exit 2
fi
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
export CGO_ENABLED=0
# Aligned functions keep a change in one place from shifting the timings of another.
flags=(-trimpath -buildvcs=false -ldflags=-funcalign=64)

mkdir "$tmp/source"
git archive "$commit" | tar -C "$tmp/source" -x
go build -C "$tmp/source" "${flags[@]}" -o "$tmp/old" ./cmd/puzzlelab
go build "${flags[@]}" -o "$tmp/new" ./cmd/puzzlelab
"$tmp/new" check --against "$tmp/old" "${@:2}"
