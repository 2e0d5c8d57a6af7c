#!/usr/bin/env bash
# Gathers the C libraries as archives, with their licences, and describes them for pkg-config. A linker that finds only
# the archive of a library in its first folder links it statically. Usage: static-libraries.sh FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"
mkdir -p "$1/licences"
out=$(cd "$1" && pwd)

# Usage: from_debian ARCHIVE PACKAGE
from_debian() {
  local archive
  archive=$(cc -print-file-name="$1")
  [ -f "$archive" ] || fail "there is no $1. Install $2, or use \`make install\`, which needs no archives."
  cp "$archive" "$out"
  cp "/usr/share/doc/$2/copyright" "$out/licences/${1%.a}.txt"
}

# Usage: from_homebrew ARCHIVE FORMULA LICENCE [CMAKE_OPTION...]
# Homebrew has no archive of cmark, and builds its others for the newest macOS alone.
from_homebrew() {
  [ ! -f "$out/$1" ] || return 0
  local sources="$out/sources/$2"
  rm -rf "$sources"
  command -v cmake >/dev/null || brew install cmake
  brew unpack --destdir "$sources" "$2"
  cp "$sources"/*/"$3" "$out/licences/${1%.a}.txt"
  local project=("$sources"/*)
  [ "$2" != zstd ] || project=("$sources"/*/build/cmake)
  cmake -S "${project[0]}" -B "$sources/built" -DCMAKE_BUILD_TYPE=Release -DCMAKE_OSX_DEPLOYMENT_TARGET=13.0 \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:4}"
  cmake --build "$sources/built" --parallel
  cp "$(find "$sources/built" -name "$1" | head -n 1)" "$out"
}

if [ "$(uname)" = Darwin ]; then
  # expat and zlib are part of macOS.
  from_homebrew libyaml.a libyaml License
  from_homebrew libpng16.a libpng LICENSE -DPNG_SHARED=OFF -DPNG_FRAMEWORK=OFF -DPNG_TESTS=OFF
  from_homebrew libcmark.a cmark COPYING
  from_homebrew libzstd.a zstd LICENSE -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF
else
  from_debian libyaml.a libyaml-dev
  from_debian libpng16.a libpng-dev
  from_debian libcmark.a libcmark-dev
  from_debian libzstd.a libzstd-dev
  from_debian libexpat.a libexpat1-dev
  from_debian libz.a zlib1g-dev
fi

# Usage: describe NAME LIBRARIES
describe() {
  printf 'Name: %s\nDescription: static\nVersion: %s\nCflags: %s\nLibs: -L%s %s\n' \
    "$1" "$(pkg-config --modversion "$1")" "$(pkg-config --cflags "$1")" "${out// /\\ }" "$2" >"$out/$1.pc"
}
describe yaml-0.1 -lyaml
describe libpng "-lpng16 -lz"
describe libcmark -lcmark
describe libzstd -lzstd
