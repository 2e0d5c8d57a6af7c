#!/usr/bin/env bash
# Installs a build that needs no other package, since the cache keeps only its own files. Usage: build.sh PREFIX
set -euo pipefail
source "$(dirname "$0")/../release/common.sh"
make -C "$top" static
"$top/Tools/install.sh" "$top/.build/release/stories-lsp" "$1"
