# Save as .github/workflows/gate.yml in a fork of the lab.
name: gate

on: pull_request

permissions:
  contents: read

defaults:
  run:
    shell: bash # with pipefail, so that tee cannot hide a failure

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Exact figures
        run: |
          make build
          bin/puzzlelab check --baseline bench/baseline.json --strict --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Time and allocation
        # A pull request is checked out as a merge, whose first parent is the branch that it joins.
        run: scripts/check-speed.sh HEAD^1 --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
