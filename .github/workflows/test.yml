name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3
    steps:
      - run: apt-get update && apt-get install -y make
      - uses: actions/checkout@v7
      - run: make test

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v7
      - run: make test

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: ./
