#!/usr/bin/env bash
# Runs actionlint on the workflows, and on those that docs/ci.md shows. It checks action.yml where a workflow uses it.
set -euo pipefail
actionlint
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
awk -v folder="$scratch" '
  /^```/ { file = "" }
  previous == "```yaml" && /^name:/ { file = folder "/recipe" NR ".yml" }
  file { print > file }
  { previous = $0 }
' docs/ci.md
actionlint "$scratch"/*.yml
