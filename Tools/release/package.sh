#!/usr/bin/env bash
# Makes a .tar.gz and, where dpkg-deb exists, a .deb. Usage: package.sh BINARY LICENCES FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"
binary=$1
licences=$2
out=$3
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

# Usage: add_docs FOLDER
add_docs() {
  mkdir -p "$1"
  cp -R "$top/README.md" "$top/CHANGELOG.md" "$top/docs" "$licences" "$1"
  [ ! -f "$top/LICENSE" ] || cp "$top/LICENSE" "$1"
}

archive=$(archive_name "$platform")
name=${archive%.tar.gz}
"$top/Tools/install.sh" "$binary" "$stage/$name"
add_docs "$stage/$name/share/doc/stories-lsp"
tar -czf "$out/$archive" -C "$stage" "$name"
"$top/Tools/release/verify.sh" "$out/$archive"

command -v dpkg-deb >/dev/null || exit 0
mkdir -p "$stage/deb/DEBIAN"
usr="$stage/deb/usr"
mv "$stage/$name" "$usr"
gzip -9n "$usr/share/man/man1/stories-lsp.1"
mv "$usr/share/zsh/site-functions" "$usr/share/zsh/vendor-completions"
architecture=$(dpkg --print-architecture)
cat >"$stage/deb/DEBIAN/control" <<CONTROL
Package: stories-lsp
Version: $version
Architecture: $architecture
Maintainer: The stories-lsp project
Section: devel
Priority: optional
Depends: libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2)), libstdc++6, libgcc-s1
Recommends: git
Description: language server for UI stories and their snapshots
 Finds the previews and stories in a Swift project, ties them to their
 snapshot images, and checks both without a build.
CONTROL
dpkg-deb --root-owner-group --build "$stage/deb" "$out/stories-lsp_${version}_$architecture.deb" >/dev/null
echo "$out/stories-lsp_${version}_$architecture.deb"
