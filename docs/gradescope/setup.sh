#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder. Leave out the languages that your class does not use.
set -euo pipefail
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
	python3 python3-numpy g++ default-jdk-headless nodejs
# A zip may have lost the right to run it.
chmod +x "${AUTOGRADER:-/autograder}/source/puzzlelab"
"${AUTOGRADER:-/autograder}/source/puzzlelab" version
