name: benchdb
description: Gate pull requests on the benchmarks in benchdb.yaml, and keep the main branch's history on a git ref.

inputs:
  suite:
    description: The suite file.
    default: benchdb.yaml
  fail-on:
    description: The verdicts that fail a pull request.
    default: worse
  commits:
    description: How many of the latest commits each kind of runner measures, so that it has a history to judge by.
    default: "10"
  name:
    description: The name of the artifact and of the comment. Give each job of a matrix its own.
    default: benchdb
  token:
    description: For the comment. The project's build and benchmarks do not get it.
    default: ${{ github.token }}

outputs:
  result:
    description: passed, tripped, unjudged (too little history yet) or error.
    value: ${{ steps.measure.outputs.result }}

runs:
  using: composite
  steps:
    - id: measure
      if: github.event_name != 'workflow_run'
      shell: bash
      env:
        BENCHDB_RESULTS: ${{ runner.temp }}/${{ inputs.name }}
        BENCHDB_SUITE_FILE: ${{ inputs.suite }}
        BENCHDB_FAIL_ON: ${{ inputs.fail-on }}
        BENCHDB_COMMITS: ${{ inputs.commits }}
      run: '"$GITHUB_ACTION_PATH/action/github"'

    - if: ${{ !cancelled() && github.event_name != 'workflow_run' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/${{ inputs.name }}
        overwrite: true

    - if: github.event_name == 'workflow_run'
      uses: actions/download-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/${{ inputs.name }}
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ inputs.token }}

    - if: ${{ !cancelled() }}
      shell: bash
      env:
        BENCHDB_RESULTS: ${{ runner.temp }}/${{ inputs.name }}
        BENCHDB_COMMENT_NAME: ${{ inputs.name }}
        BENCHDB_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/action/comment"'
