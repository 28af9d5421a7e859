name: Prompthone
description: Check AGENTS.md, CLAUDE.md, skills and other prompt files, and annotate the pull request
branding:
  icon: edit-3
  color: green

inputs:
  paths:
    description: The files and folders to check, one to a line
    default: .
  args:
    description: More flags for `hone check`, separated by white space. Quotes and globs are not expanded
    default: ""
  format:
    description: "`github`, `full`, `concise`, `json` or `sarif`"
    default: github
  output-file:
    description: Write the report to this file in place of the log
    default: ""
  diff:
    description: A git revision. The instructions that have changed since then go into the job's summary
    default: ""
  diff-fail-on:
    description: The kinds of change that fail the job, separated by commas
    default: ""

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" locate'
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" build'
    # Before the check, whose failure would skip this.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}
    - id: diff
      if: inputs.diff != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" diff'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_DIFF_FAIL_ON: ${{ inputs.diff-fail-on }}
    - if: success() || steps.diff.outcome == 'failure'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action" check'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT_FILE: ${{ inputs.output-file }}
