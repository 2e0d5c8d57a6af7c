#!/bin/sh
# Usage: install.sh BINARY PREFIX, or install.sh --remove PREFIX
set -eu
binary=$1
prefix=$2
umask 022

case "$prefix" in
"~"*)
  echo "Your shell did not expand $prefix. Give the folder's full path." >&2
  exit 2
  ;;
esac

# Each line is a path below the prefix, and the arguments that print its content.
while read -r path arguments; do
  if [ "$binary" = --remove ]; then
    rm -f "$prefix/$path"
    continue
  fi
  mkdir -p "$(dirname "$prefix/$path")" || {
    echo "Cannot write below $prefix. Use sudo, or choose a folder: make install PREFIX=~/.local" >&2
    exit 1
  }
  if [ -n "$arguments" ]; then
    # shellcheck disable=SC2086
    "$binary" $arguments >"$prefix/$path"
  else
    install -s -m 755 "$binary" "$prefix/$path"
  fi
done <<FILES
bin/stories-lsp
share/man/man1/stories-lsp.1 manual
share/bash-completion/completions/stories-lsp completions bash
share/zsh/site-functions/_stories-lsp completions zsh
share/fish/vendor_completions.d/stories-lsp.fish completions fish
FILES
