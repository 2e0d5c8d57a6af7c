name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          # The binary needs a glibc as new as the one that it was built with.
          - { runner: ubuntu-latest, container: "swift:6.3-jammy" }
          - { runner: ubuntu-24.04-arm, container: "swift:6.3-jammy" }
          - { runner: macos-26, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y make
      - uses: actions/checkout@v7
      - run: Tools/release/check-tag.sh "$GITHUB_REF_NAME"
      - run: make test dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: make vsix && Tools/release/finish.sh dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
