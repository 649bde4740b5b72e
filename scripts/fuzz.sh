#!/usr/bin/env bash
# Runs each fuzz target for the time given, such as 2m.
set -euo pipefail
cd "$(dirname "$0")/.."
grep -rHo --include='*_test.go' --exclude-dir='.?*' '^func Fuzz[A-Za-z]*' . | while IFS=: read -r file function; do
	go test -run '^$' -fuzz "^${function#func }\$" -fuzztime "$1" -fuzzminimizetime 5s "$(dirname "$file")"
done
