#!/usr/bin/env bash
# Fails unless a release can be made under this tag. Usage: check-tag.sh TAG
set -euo pipefail
source "$(dirname "$0")/common.sh"
[ "$1" = "v$version" ] || fail "the tag is $1, but EmbeddedServer.swift says $version. Tag it v$version, or change that."
[ -n "$REPOSITORY_URL" ] || fail "fill in REPOSITORY_URL in Tools/release/project.env"
