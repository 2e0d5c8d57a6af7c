#!/usr/bin/env bash
# Fails unless a package's binary needs only what every system has, and works on the example. Usage: verify.sh TARBALL
set -euo pipefail
source "$(dirname "$0")/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xzf "$1" -C "$scratch" --strip-components 1
binary="$scratch/bin/stories-lsp"

if [ "$(uname)" = Darwin ]; then
  libraries=$(otool -L "$binary" | awk 'NR > 1 { print $1 }')
  in_system='^/(usr/lib|System/Library)/'
else
  libraries=$(ldd "$binary" | awk '{ print $1 }')
  in_system='^(linux-vdso|libc|libm|libdl|libpthread|librt|libutil|libgcc_s|libstdc\+\+)\.so|ld-linux'
fi
if foreign=$(grep -Ev "$in_system" <<<"$libraries"); then
  fail "the binary needs ${foreign//$'\n'/, }, which a system may lack. Build it with \`make dist\`."
fi

mkdir "$scratch/project"
cp -R "$top/Examples" "$top/config.yaml" "$scratch/project"
cd "$scratch/project"
[ "$(env -i "$binary" --version)" = "stories-lsp $version" ] || fail "the binary is not of version $version"
stories=$(env -i "$binary" list)
grep -q 'Tag/SoldOut .* 7 snapshots' <<<"$stories" || fail "the example's stories are not listed: $stories"
env -i "$binary" check --strict
# It decodes images and renders Markdown, so it calls those libraries.
env -i "$binary" catalog --out "$scratch/site" >/dev/null
echo "$1 needs no other library, and runs."
