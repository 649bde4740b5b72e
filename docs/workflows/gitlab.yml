# Add to .gitlab-ci.yml in your solver's repository. Fill in the two empty variables, and
# change the flags of the check to those of your solver.
solver:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    # These stand here, and not in the project's settings, which a pipeline in a fork does not get.
    PUZZLELAB_GIT: "" # the address that you cloned puzzlelab from
    PUZZLELAB_COMMIT: "" # the one that `puzzlelab version` prints, so that a new release cannot change your verdicts
    GIT_DEPTH: "0"
  script:
    - lab=$(mktemp -d)
    - git clone --no-checkout "${PUZZLELAB_GIT:?fill it in}" "$lab"
    - git -C "$lab" checkout --detach "${PUZZLELAB_COMMIT:?fill it in}"
    - go install -C "$lab" ./cmd/puzzlelab
    # A merged-results pipeline runs on a merge with the target branch, and any other on the source branch alone.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - puzzlelab check numberley --against-rev "$base" --bot 'python3 solver.py' --format junit > verdict.xml
  artifacts:
    when: always
    reports:
      junit: verdict.xml
