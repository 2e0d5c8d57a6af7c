# shellcheck shell=bash disable=SC2034
# What the scripts of a release and of the action share. It is sourced.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=Tools/release/project.env
source "$top/Tools/release/project.env"
version=$(sed -n 's/.*let version = "\(.*\)"/\1/p' "$top/Sources/StoryDaemon/Server/EmbeddedServer.swift")
platform=$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)

fail() {
  echo "error: $1" >&2
  exit 1
}

# Usage: archive_name PLATFORM
archive_name() {
  echo "stories-lsp-$version-$1.tar.gz"
}

# Usage: download_url FILE
download_url() {
  echo "$REPOSITORY_URL/releases/download/v$version/$1"
}

# Usage: checksum FILE. macOS has only the second program.
checksum() {
  if command -v sha256sum >/dev/null; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi | cut -d' ' -f1
}
