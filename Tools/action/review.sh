#!/usr/bin/env bash
# Writes the review into the job's summary, and the report into a folder. Usage: review.sh REPORT_FOLDER, with ROOT, and
# with BASE or FAILURES, in the environment.
set -euo pipefail
compared=("$BASE")
[ -z "${FAILURES:-}" ] || compared=(--failures "$FAILURES")
stories-lsp diff "${compared[@]}" --root "$ROOT" --format markdown --out "$1" >>"$GITHUB_STEP_SUMMARY"
