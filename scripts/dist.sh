#!/usr/bin/env bash
# Writes an archive for each platform, and their checksums, into dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

version=$(go run ./cmd/puzzlelab version | awk 'NR == 1 { print $2 }')
stamp=$([ -e .git ] && echo true || echo false)
rm -rf dist
for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=puzzlelab-$version-$os-$arch
		mkdir -p "dist/$name/scripts"
		GOOS=$os GOARCH=$arch go build -trimpath -buildvcs="$stamp" -ldflags='-s -funcalign=64' -o "dist/$name/" ./cmd/puzzlelab ./cmd/checkproof
		cp -R README.md CHANGELOG.md docs "dist/$name"
		cp -R scripts/bots scripts/players "dist/$name/scripts"
		if [ "$os" = windows ]; then
			(cd dist && python3 -m zipfile -c "$name.zip" "$name")
		else
			tar -C dist -czf "dist/$name.tar.gz" "$name"
		fi
		rm -r "dist/$name"
	done
done
cd dist
if command -v sha256sum >/dev/null; then sha256sum puzzlelab-*; else shasum -a 256 puzzlelab-*; fi | tee SHA256SUMS
