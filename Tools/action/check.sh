#!/usr/bin/env bash
# Annotates the findings that BASE did not have. It takes ROOT, BASE and STRICT from the environment.
set -euo pipefail
options=(--since "$BASE" --root "$ROOT" --format github)
[ "$STRICT" != true ] || options+=(--strict)
stories-lsp check "${options[@]}"
