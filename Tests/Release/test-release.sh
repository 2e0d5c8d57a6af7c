#!/usr/bin/env bash
# Makes a release of dist/ in a local folder, and runs the action's scripts against it as a runner would.
set -euo pipefail
source "$(dirname "$0")/../../Tools/release/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
archive=$(archive_name "$platform")
release="$scratch/host/releases/download/v$version"
export GITHUB_PATH="$scratch/path" GITHUB_OUTPUT="$scratch/output" GITHUB_STEP_SUMMARY="$scratch/summary"
export GITHUB_WORKSPACE="$scratch/my project" GITHUB_SERVER_URL=https://example.com GITHUB_REPOSITORY=shop/app

# Usage: expect PATTERN FILE
expect() {
  grep -q -- "$1" "$2" || fail "expected '$1' in $2, which has: $(cat "$2")"
}

# Usage: refuses PATTERN COMMAND...
refuses() {
  if "${@:2}" >"$scratch/said" 2>&1; then fail "'${*:2}' should have failed"; fi
  expect "$1" "$scratch/said"
}

# Usage: fill_in URL LICENCE
fill_in() {
  printf 'REPOSITORY_URL=%s\nLICENSE=%s\n' "$1" "$2" >action/Tools/release/project.env
}

commit() {
  git add --all
  git -c user.name=Test -c user.email=test@example.com -c commit.gpgSign=false commit --quiet --message "$1"
}

mkdir -p action "$release" "$GITHUB_WORKSPACE"
cp -R "$top"/{Tools,Sources,Plugins,Package.swift} action
cp "$top"/dist/stories-lsp* "$release"

echo "A release needs its address, and the tag of its version"
fill_in "" ""
refuses "fill in REPOSITORY_URL" action/Tools/release/finish.sh "$release"
fill_in "file://$scratch/host" "LicenseRef-Test"
refuses "Tag it v$version" action/Tools/release/check-tag.sh v0.0.0
action/Tools/release/check-tag.sh "v$version"
action/Tools/release/finish.sh "$release"
(cd "$release" && sha256sum --check --quiet SHA256SUMS)
expect "\.vsix$" "$release/SHA256SUMS"
expect "sha256 \"$(checksum "$release/$archive")\"" "$release/stories-lsp.rb"
expect 'license "LicenseRef-Test"' "$release/stories-lsp.rb"

echo "A binary that needs a library of its own is no package"
mkdir -p needy/bin
cc -x c - -o needy/bin/stories-lsp -lyaml <<<'char *yaml_get_version_string(); int main() { return !yaml_get_version_string(); }'
tar -czf needy.tar.gz needy
refuses "needs libyaml" "$top/Tools/release/verify.sh" needy.tar.gz

echo "The action installs by the checksum, or else asks for a build"
refuses "Nothing was installed" env PINNED_SHA256=0 action/Tools/action/install.sh "$scratch/tools"
cp "$release/$archive" whole.tar.gz
cp needy.tar.gz "$release/$archive"
refuses "Nothing was installed" action/Tools/action/install.sh "$scratch/tools"
[ ! -e tools ] || fail "a refused archive was unpacked"
rm "$release/$archive"
action/Tools/action/install.sh "$scratch/tools"
expect "^build-key=stories-lsp-$platform-.*[0-9a-f]\{64\}$" output
rm output
cp whole.tar.gz "$release/$archive"
action/Tools/action/install.sh "$scratch/tools"
[ ! -s output ] || fail "an installed release is built again"
PATH="$(tail -n 1 path):$PATH"

echo "It reviews and checks a pull request"
cd "$GITHUB_WORKSPACE"
cp -R "$top/Examples" "$top/config.yaml" .
git init --quiet
commit "Start"
git update-ref refs/remotes/origin/main HEAD
export BASE=origin/main... ROOT=. STRICT=true
BASE=HEAD^ ../action/Tools/action/check.sh
BASE=HEAD^ ../action/Tools/action/review.sh "$scratch/report"
expect "the first commit" "$GITHUB_STEP_SUMMARY"
../action/Tools/action/check.sh
images=Examples/ShopTests/ReferenceImages_64/ShopTests.TagTests
cp "$images/test_SoldOut__dark@3x.png" "$images/test_SoldOut__default@3x.png"
rm "$images"/test_New__*
commit "Change"
../action/Tools/action/review.sh "$scratch/report"
expect "https://example.com/shop/app/blob/.*test_SoldOut__default" "$GITHUB_STEP_SUMMARY"
expect "<html" "$scratch/report/index.html"
refuses "^::warning file=Examples/Shop/Components/TagStories.swift,line=10" ../action/Tools/action/check.sh
expect "^Examples/Shop/Components/TagStories.swift:10:15: warning: " "$scratch/said"
STRICT=false ../action/Tools/action/check.sh >/dev/null
echo "The release's and the action's scripts work."
