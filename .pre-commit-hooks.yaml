# Both hooks run the `stories-lsp` that is on the PATH. docs/ci.md describes them.
- id: stories-lsp
  name: stories-lsp check
  description: Reports the findings about the files of a commit.
  language: system
  entry: stories-lsp check
  # After `--`, a file whose name starts with a dash is no option.
  args: [--strict, --]
  # Each process would index the whole workspace.
  require_serial: true

- id: stories-lsp-new
  name: stories-lsp check, new findings
  description: Reports the findings that the last commit did not have, in any file.
  language: system
  entry: stories-lsp check
  args: [--strict, --since, HEAD]
  pass_filenames: false
  # A commit that only deletes files can leave orphans too.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
