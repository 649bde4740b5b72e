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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Exact figures
        run: |
          make build
          bin/puzzlelab check --baseline bench/baseline.json --strict --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Time and allocation
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: scripts/check-speed.sh "$BASE" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
