#!/usr/bin/env bash
# Installs this version's release, if there is one for this system. Its outputs tell the action whether to build, and
# under which key to cache that. Usage: install.sh PREFIX, with PINNED_SHA256 or nothing in the environment.
set -euo pipefail
source "$(dirname "$0")/../release/common.sh"
prefix=$1
echo "$prefix/bin" >>"$GITHUB_PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
archive=$(archive_name "$platform")

# Usage: download FILE
download() {
  [ -n "$REPOSITORY_URL" ] && curl --fail --silent --show-error --location --retry 3 -o "$scratch/$1" "$(download_url "$1")"
}

if ! download "$archive"; then
  [ -z "${PINNED_SHA256:-}" ] || fail "$archive could not be downloaded, and a build cannot have the given sha256"
  echo "There is no release $archive, so it is built once, and then cached."
  (cd "$top" && find Package.swift Plugins Sources -type f -print0 | LC_ALL=C sort -z | xargs -0 cat) >"$scratch/sources"
  echo "build-key=stories-lsp-$platform-${ImageOS:-}-$(checksum "$scratch/sources")" >>"$GITHUB_OUTPUT"
  exit 0
fi

expected=${PINNED_SHA256:-}
# GitHub's page of a release shows a checksum with this prefix.
expected=${expected#sha256:}
if [ -z "$expected" ]; then
  download SHA256SUMS || fail "the release has no SHA256SUMS; give the action its \`sha256\`"
  expected=$(awk -v name="$archive" '$2 == name { print $1 }' "$scratch/SHA256SUMS")
fi
actual=$(checksum "$scratch/$archive")
[ "$actual" = "$expected" ] || fail "$archive has the checksum $actual, not ${expected:-one that the release lists}. Nothing was installed."
mkdir -p "$prefix"
tar -xzf "$scratch/$archive" -C "$prefix" --strip-components 1
echo "Installed $archive."
