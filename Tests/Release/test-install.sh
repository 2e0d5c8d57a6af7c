#!/usr/bin/env bash
# Installs from each package and from a clone into a scratch folder, and does the main job there with each.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
home="$scratch/my home"

fail() {
  echo "$1" >&2
  exit 1
}

# Usage: expect PATTERN TEXT
expect() {
  grep -q -- "$1" <<<"$2" || fail "Expected '$1', but got: $2"
}

# Runs in the example, with an empty environment.
stories() {
  env -i -C project "$prefix/bin/stories-lsp" "$@"
}

check_installation() {
  local prefix=$1
  echo "Checking $prefix"
  if ldd "$prefix/bin/stories-lsp" | grep -i -e swift -e dispatch; then
    fail "The binary needs the Swift runtime"
  fi
  expect 'Tag/SoldOut .* 7 snapshots' "$(stories list)"
  stories check --strict
  rm -rf project/site
  stories catalog --out site >/dev/null
  test -s project/site/assets/catalog.css
  expect 'storyboard split' "$(zcat -f "$prefix"/share/man/man1/stories-lsp.1*)"
  expect '^sarif$' "$(
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/stories-lsp"
    COMP_WORDS=(stories-lsp check --format s)
    COMP_CWORD=3
    _stories_lsp
    echo "${COMPREPLY[*]}"
  )"
  test -s "$prefix"/share/zsh/*/_stories-lsp
  test -s "$prefix/share/fish/vendor_completions.d/stories-lsp.fish"
}

# zsh is the Mac's shell, and unlike bash it hands the tilde in `PREFIX=~/.local` to make.
run_in_zsh() {
  HOME=$home zsh -f -c "cd clone && $1 --assume-old=build"
  test ! -e 'clone/~' || fail "'$1' made a folder called ~"
}

# The script of docs/ci.md, with the bare PATH that Xcode gives it.
check_xcode_build_phase() {
  local script output
  script=$(sed -n '/^## Xcode$/,/^```$/p' "$checkout/docs/ci.md" | sed '1,/^```sh$/d; $d')
  # With no snapshot of this story left, there is a finding to print.
  cp -R project incomplete
  rm incomplete/Examples/ShopTests/ReferenceImages_64/ShopTests.TagTests/test_New__*
  local environment=(HOME="$home" PATH=/usr/bin:/bin SRCROOT="$scratch/incomplete")
  output=$(env -i "${environment[@]}" sh -c "$script"$'\n''command -v stories-lsp' 2>&1 || true)
  expect "^$scratch/incomplete/.*/TagStories.swift:10:15: warning: " "$output"
  expect "^$home/.local/bin/stories-lsp$" "$output"
}

dpkg-deb --extract "$checkout"/dist/stories-lsp_*.deb deb
mkdir tar project "$home"
tar -xzf "$checkout"/dist/stories-lsp-*.tar.gz -C tar --strip-components 1
git clone --quiet "file://$checkout" clone
cp -R clone/Examples clone/config.yaml project
# The checkout's binary is of the same sources, and building it again would take minutes.
mkdir -p clone/.build/release
cp "$checkout/.build/release/stories-lsp" clone/.build/release

make -C clone install --assume-old=build PREFIX="$scratch/from clone"
readme_command=$(grep -o '^make install [^ ]*' clone/README.md)
run_in_zsh "$readme_command"
# No installation may need the clone.
mv clone moved-clone

for installation in "$scratch/deb/usr" "$scratch/tar" "$scratch/from clone" "$home/.local"; do
  check_installation "$installation"
done
check_xcode_build_phase

mv moved-clone clone
run_in_zsh "${readme_command/install/uninstall}"
leftovers=$(find "$home" -type f)
test -z "$leftovers" || fail "Uninstalling left $leftovers"
echo "The .deb, the .tar.gz and a clone each install and run, and the docs' commands work."
