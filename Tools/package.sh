#!/bin/sh
# Makes a .tar.gz and, where dpkg-deb exists, a .deb. Usage: package.sh BINARY FOLDER
set -eu
binary=$1
out=$2
umask 022
version=$("$binary" --version | cut -d' ' -f2)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

name="stories-lsp-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)"
Tools/install.sh "$binary" "$stage/$name"
cp -R README.md docs "$stage/$name"
tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
echo "$out/$name.tar.gz"

if ! command -v dpkg-deb >/dev/null; then
  echo "There is no dpkg-deb here, so no .deb was made." >&2
  exit 0
fi
usr="$stage/deb/usr"
Tools/install.sh "$binary" "$usr"
gzip -9n "$usr/share/man/man1/stories-lsp.1"
mv "$usr/share/zsh/site-functions" "$usr/share/zsh/vendor-completions"
mkdir -p "$usr/share/doc/stories-lsp" "$stage/deb/DEBIAN"
cp -R README.md docs "$usr/share/doc/stories-lsp"
# Debian names this package after the library's exact version.
cmark=libcmark$(pkg-config --modversion libcmark)
architecture=$(dpkg --print-architecture)
cat >"$stage/deb/DEBIAN/control" <<CONTROL
Package: stories-lsp
Version: $version
Architecture: $architecture
Maintainer: The stories-lsp project
Section: devel
Priority: optional
Depends: libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2)), libstdc++6, libgcc-s1, libyaml-0-2, libexpat1, libzstd1, libpng16-16 | libpng16-16t64, $cmark
Recommends: git
Description: language server for UI stories and their snapshots
 Finds the previews and stories in a Swift project, ties them to their
 snapshot images, and checks both without a build.
CONTROL
dpkg-deb --root-owner-group --build "$stage/deb" "$out/stories-lsp_${version}_$architecture.deb" >/dev/null
echo "$out/stories-lsp_${version}_$architecture.deb"
