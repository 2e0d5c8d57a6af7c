#!/usr/bin/env bash
# Builds the fuzzer and runs each target. Usage: run.sh [SECONDS] [TARGET...]. Faults land in .build/fuzz/faults.
set -euo pipefail
seconds=${1:-600}
targets=${*:2}
project=$PWD
mkdir -p .build/fuzz/faults && cd .build/fuzz

# The package manager cannot link libFuzzer's own `main`, so the modules are compiled here.
flags=(-O -g -swift-version 6 -package-name stories -parse-as-library "-sanitize=fuzzer,address" -I .)
modules=$(python3 "$project/Tools/swift_modules.py")
objects=()
# Once a module is built again, so are all that come after it, since they may depend on it.
must_rebuild=false
while read -r kind module folder; do
  case $kind in
  system-target) flags+=(-I "$folder") ;;
  c-code)
    flags+=(-I "$folder/include")
    for source in "$folder"/*.c; do
      object=$module-$(basename "$source" .c).o
      clang -O1 -g -fsanitize=fuzzer-no-link,address -I "$folder/include" -c "$source" -o "$object"
      objects+=("$object")
    done
    ;;
  library)
    # No target draws a page, and this module needs a generated file.
    [ "$module" != Site ] || continue
    objects+=("$module.o")
    if [ ! -f "$module.o" ] || [ -n "$(find "$folder" -newer "$module.o")" ]; then
      must_rebuild=true
    fi
    if $must_rebuild; then
      find "$folder" -name '*.swift' -exec swiftc "${flags[@]}" -enable-testing -wmo -module-name "$module" \
        -emit-module -c -o "$module.o" {} +
    fi
    ;;
  esac
done <<<"$modules"
sources=("$project"/Tests/StoriesTests/Support/{FuzzTargets,MemoryWorkspace,Drawing}.swift)
swiftc "${flags[@]}" "${sources[@]}" "${objects[@]}" -lpng -o fuzzer \
  2> >(grep -v "Cannot export local symbol" >&2)

python3 "$project/Fuzz/seeds.py" "$project" corpus
run() {
  FUZZ_TARGET=$1 ./fuzzer "corpus/$1" -max_total_time="$2" -timeout=10 -rss_limit_mb=4096 -max_len=6000 -detect_leaks=0 \
    -artifact_prefix="faults/$1-" >"$1.log" 2>&1 || { echo "$1: FAULT, see .build/fuzz/$1.log" && return 1; }
  echo "$1: $(tail -n 1 "$1.log")"
}
export -f run
export ASAN_OPTIONS=detect_leaks=0
# shellcheck disable=SC2086
printf '%s\n' ${targets:-source protocol settings storyboard workspace picture bundle} | xargs -P 2 -I{} bash -c "run {} $seconds"
