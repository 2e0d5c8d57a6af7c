#!/usr/bin/env bash
# Installs from each package and from a clone into a scratch folder, and does the main job there with each.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

dpkg-deb --extract "$checkout"/dist/stories-lsp_*.deb deb
mkdir tar && tar -xzf "$checkout"/dist/stories-lsp-*.tar.gz -C tar --strip-components 1
git clone --quiet "file://$checkout" clone
make -C clone install PREFIX="$scratch/from clone"
mkdir project && cp -R clone/Examples clone/config.yaml project
rm -rf clone

expect() { grep -q -- "$1" <<<"$2" || { echo "Expected '$1' from $prefix, but got: $2" >&2 && exit 1; }; }

for prefix in "$scratch/deb/usr" "$scratch/tar" "$scratch/from clone"; do
  stories() { env -i -C project "$prefix/bin/stories-lsp" "$@"; }
  if ldd "$prefix/bin/stories-lsp" | grep -i -e swift -e dispatch; then
    echo "$prefix/bin/stories-lsp needs the Swift runtime" >&2 && exit 1
  fi
  expect 'Tag/SoldOut .* 7 snapshots' "$(stories list)"
  stories check --strict
  rm -rf project/site && stories catalog --out site >/dev/null
  test -s project/site/assets/catalog.css
  expect 'storyboard split' "$(zcat -f "$prefix"/share/man/man1/stories-lsp.1*)"
  completed=$(bash -c 'source "$1"; COMP_WORDS=(stories-lsp check --format s); COMP_CWORD=3; _stories_lsp; echo "${COMPREPLY[*]}"' \
    - "$prefix/share/bash-completion/completions/stories-lsp")
  expect '^sarif$' "$completed"
  test -s "$prefix"/share/zsh/*/_stories-lsp -a -s "$prefix/share/fish/vendor_completions.d/stories-lsp.fish"
done
echo "The .deb, the .tar.gz and a clone each install and run."
