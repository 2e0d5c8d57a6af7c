#!/usr/bin/env bash
# Adds the Homebrew formula and the checksums to a folder with every system's packages. Usage: finish.sh FOLDER
set -euo pipefail
source "$(dirname "$0")/common.sh"
[ -n "$REPOSITORY_URL" ] || fail "fill in REPOSITORY_URL in Tools/release/project.env"
cd "$1"

# Usage: download SYSTEM PROCESSOR PLATFORM, the first two as Homebrew calls them.
download() {
  local archive
  archive=$(archive_name "$3")
  [ -f "$archive" ] || return 0
  cat <<RUBY
  if OS.$1? && Hardware::CPU.$2?
    url "$(download_url "$archive")"
    sha256 "$(checksum "$archive")"
  end
RUBY
}

downloads=$(
  download mac arm darwin-arm64
  download mac intel darwin-x86_64
  download linux arm linux-aarch64
  download linux intel linux-x86_64
)
[ -n "$downloads" ] || fail "$1 has no package of version $version"
licence=${LICENSE:+$'\n'"  license \"$LICENSE\""}

cat >stories-lsp.rb <<RUBY
class StoriesLsp < Formula
  desc "Ties the snapshots and previews of an iOS project to its views"
  homepage "$REPOSITORY_URL"
  version "$version"$licence

$downloads

  def install
    bin.install "bin/stories-lsp"
    man1.install "share/man/man1/stories-lsp.1"
    generate_completions_from_executable(bin/"stories-lsp", "completions")
  end

  test do
    (testpath/"Tag.swift").write "#Preview(\"New\") { Tag() }"
    assert_match "Tag/New", shell_output("#{bin}/stories-lsp list --root #{testpath}")
  end
end
RUBY

for file in stories-lsp*; do
  echo "$(checksum "$file")  $file"
done >SHA256SUMS
