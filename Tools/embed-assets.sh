#!/bin/sh
# Writes Swift with a string for the styles and one for the scripts of each folder, such as `Assets.viewerJS`.
# Files are joined in alphabetical order. Usage: embed-assets.sh FOLDER OUTPUT
set -eu
export LC_ALL=C

# Usage: embed FOLDER SUFFIX KIND
embed() {
  printf '  static let %s%s = ###"""\n' "$(basename "$1" | tr '[:upper:]' '[:lower:]')" "$3"
  cat "$1"*."$2"
  printf '\n"""###\n'
}

{
  echo 'enum Assets {'
  for folder in "$1"/*/; do
    embed "$folder" css CSS
    embed "$folder" js JS
  done
  echo '}'
} >"$2"
