# Save as .github/workflows/solver.yml in your solver's repository. Fill in the two values
# under env, and change the flags of the check to those of your solver.
name: solver

on: pull_request

# These stand here, and not in the repository's variables, which a pull request from a fork does not get.
env:
  PUZZLELAB_GIT: "" # the address that you cloned puzzlelab from
  PUZZLELAB_COMMIT: "" # the one that `puzzlelab version` prints, so that a new release cannot change your verdicts

permissions:
  contents: read
  pull-requests: write

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install puzzlelab
        run: |
          git clone --no-checkout "${PUZZLELAB_GIT:?fill it in}" "$RUNNER_TEMP/puzzlelab"
          git -C "$RUNNER_TEMP/puzzlelab" checkout --detach "${PUZZLELAB_COMMIT:?fill it in}"
          go install -C "$RUNNER_TEMP/puzzlelab" ./cmd/puzzlelab
      - name: Compare with the branch that this joins
        # A pull request is checked out as a merge, whose first parent is that branch.
        shell: bash # with pipefail, so that tee cannot hide a failure
        run: |
          puzzlelab check numberley --against-rev HEAD^1 --bot 'python3 solver.py' --format markdown |
            tee "$RUNNER_TEMP/verdict.md" "$GITHUB_STEP_SUMMARY"
      - name: Comment
        # A pull request from a fork gets no right to comment; its verdict is in the summary.
        if: ${{ !cancelled() && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          test -s "$RUNNER_TEMP/verdict.md" || exit 0
          # All jobs comment under one name, so this one knows its own comment by a mark.
          export MARK="<!-- puzzlelab: $GITHUB_WORKFLOW, $GITHUB_JOB -->"
          printf '%s\n\n' "$MARK" | cat - "$RUNNER_TEMP/verdict.md" > "$RUNNER_TEMP/comment.md"
          issues=repos/$GITHUB_REPOSITORY/issues
          id=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq '.[] | select(.user.type == "Bot" and (.body | startswith(env.MARK))) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
