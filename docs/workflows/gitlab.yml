# Add to .gitlab-ci.yml in your solver's repository. Set the CI variable PUZZLELAB_GIT to
# the address that you cloned puzzlelab from, and change the flags of the check to those
# of your solver.
solver:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - git clone --depth 1 "$PUZZLELAB_GIT" /tmp/puzzlelab
    - go install -C /tmp/puzzlelab ./cmd/puzzlelab
    - puzzlelab check numberley --against-rev "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --bot 'python3 solver.py' --format junit > verdict.xml
  artifacts:
    when: always
    reports:
      junit: verdict.xml
