#!/usr/bin/env bash
# Annotates the findings that BASE did not have. It takes ROOT, BASE and STRICT from the environment.
set -euo pipefail
options=(--root "$ROOT" --format github)
"$(dirname "$0")/first-commit.sh" || options+=(--since "$BASE")
[ "$STRICT" != true ] || options+=(--strict)
stories-lsp check "${options[@]}"
