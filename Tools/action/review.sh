#!/usr/bin/env bash
# Writes the review into the job's summary, and the report into a folder. Usage: review.sh REPORT_FOLDER, with ROOT, and
# with BASE or FAILURES, in the environment.
set -euo pipefail
compared=("$BASE")
if [ -n "${FAILURES:-}" ]; then
  compared=(--failures "$FAILURES")
elif "$(dirname "$0")/first-commit.sh"; then
  echo "This is the first commit, so there are no earlier snapshots to compare with." >>"$GITHUB_STEP_SUMMARY"
  exit
fi
stories-lsp diff "${compared[@]}" --root "$ROOT" --format markdown --out "$1" >>"$GITHUB_STEP_SUMMARY"
