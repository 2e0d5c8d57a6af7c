name: stories-lsp
description: Reviews the snapshots that a pull request changes, and annotates missing and dead ones. It needs no Mac.
inputs:
  base:
    description: The revision to compare with. The checkout needs its history.
    default: ${{ github.base_ref && format('origin/{0}...', github.base_ref) || 'HEAD^' }}
  root:
    description: The project's folder.
    default: .
  failures:
    description: A result bundle, or a folder of failed tests' images, to review in place of the committed snapshots.
    default: ""
  review:
    description: Whether to write the review into the job's summary, and attach the report.
    default: "true"
  report-name:
    description: The name of that artifact.
    default: snapshot-review
  check:
    description: Whether to annotate new findings, and fail for an error among them.
    default: "true"
  strict:
    description: Whether a new warning fails too.
    default: "true"
  sha256:
    description: The checksum that the release's archive must have. By default, the one that the release lists.
    default: ""
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        PINNED_SHA256: ${{ inputs.sha256 }}
      run: '"$GITHUB_ACTION_PATH/Tools/action/install.sh" "$RUNNER_TEMP/stories-lsp"'
    - id: cache
      if: steps.install.outputs.build-key != ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.install.outputs.build-key }}
        path: ${{ runner.temp }}/stories-lsp
    - id: build
      if: steps.install.outputs.build-key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/Tools/action/build.sh" "$RUNNER_TEMP/stories-lsp"'
    # At once, since a job that fails for a finding would save nothing at its end.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.install.outputs.build-key }}
        path: ${{ runner.temp }}/stories-lsp
    - if: inputs.review == 'true'
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        ROOT: ${{ inputs.root }}
        FAILURES: ${{ inputs.failures }}
      run: '"$GITHUB_ACTION_PATH/Tools/action/review.sh" "$RUNNER_TEMP/stories-lsp-review"'
    - if: inputs.review == 'true'
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.report-name }}
        path: ${{ runner.temp }}/stories-lsp-review
    - if: inputs.check == 'true'
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        ROOT: ${{ inputs.root }}
        STRICT: ${{ inputs.strict }}
      run: '"$GITHUB_ACTION_PATH/Tools/action/check.sh"'
