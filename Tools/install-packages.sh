#!/bin/sh
# Installs what is missing of one group of system packages, with apt or Homebrew. Usage: install-packages.sh GROUP
set -eu

# Each entry is WHAT_TO_LOOK_FOR:APT_PACKAGE:HOMEBREW_PACKAGE.
case "$1" in
build) wanted="pkg-config:pkg-config:pkgconf yaml-0.1.pc:libyaml-dev:libyaml expat.pc:libexpat1-dev:expat
  libpng.pc:libpng-dev:libpng libcmark.pc:libcmark-dev:cmark libzstd.pc:libzstd-dev:zstd git:git:git" ;;
editors) wanted="chromium:chromium:chromium tmux:tmux:tmux" ;;
test-install) wanted="zsh:zsh:zsh curl:curl:curl" ;;
examples) wanted="Inter:fonts-inter:font-inter" ;;
*) echo "install-packages.sh: no group '$1'" >&2 && exit 2 ;;
esac

is_present() {
  case "$1" in
  # macOS has expat in its SDK.
  expat.pc) [ "$(uname)" = Darwin ] || pkg-config --exists expat ;;
  *.pc) pkg-config --exists "${1%.pc}" ;;
  Inter) fc-list | grep -q Inter-Medium ;;
  *) command -v "$1" >/dev/null ;;
  esac 2>/dev/null
}

for_apt=""
for_brew=""
for entry in $wanted; do
  is_present "${entry%%:*}" && continue
  packages=${entry#*:}
  for_apt="$for_apt ${packages%:*}"
  for_brew="$for_brew ${packages#*:}"
done
[ -n "$for_apt" ] || exit 0

# shellcheck disable=SC2086
if command -v apt-get >/dev/null; then
  echo "Installing$for_apt" >&2
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $for_apt >/dev/null
elif command -v brew >/dev/null; then
  brew install $for_brew
else
  echo "Neither apt nor Homebrew is here. Install your system's packages for:$for_apt" >&2
  exit 1
fi
