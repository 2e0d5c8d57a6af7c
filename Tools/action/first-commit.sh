#!/usr/bin/env bash
# Succeeds if BASE is the parent of a commit that has none. It takes ROOT and BASE from the environment.
set -euo pipefail
[ "$BASE" = "HEAD^" ]
# Unlike `git rev-parse`, the commit's own text names a parent that a shallow clone lacks.
second_line=$(git -C "$ROOT" cat-file commit HEAD | sed -n 2p)
[[ $second_line != "parent "* ]]
