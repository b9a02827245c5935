name: dodbench gate
description: Fails when a change makes Go benchmarks worse. See docs/ci.md.

inputs:
  args:
    description: Packages and flags for report gate. Quotes group words, and nothing is expanded.
    default: ''
  base:
    description: The branch, tag or commit to compare with. By default it follows from the event.
    default: ''
  shard:
    description: I/N, to measure the I-th of N parts of the benchmarks.
    default: ''
  working-directory:
    description: The folder of the module.
    default: .
  valgrind:
    description: Whether to install valgrind on Linux, which counts the instructions of assembly and cgo.
    default: 'true'
  token:
    description: Fetches the history, if the checkout has kept no credentials.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 if it passed, 1 after a regression, and 2 if something could not be judged.
    value: ${{ steps.gate.outputs.exit-code || '2' }}
  base:
    description: The commit that it compared with.
    value: ${{ steps.base.outputs.commit }}
  reports:
    description: The folder with gate.md, gate.json, gate.html and gate.log.
    value: ${{ steps.plan.outputs.reports }}

# The logic is in the script. Inputs and event data reach it only through the environment, so
# that none becomes shell code. The verdict does not depend on the caches or on the upload.
runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/tools/action/action.sh" plan
      env:
        DODBENCH_IDENTITY: >-
          ${{ strategy.job-index }} ${{ inputs.working-directory }} ${{ inputs.shard }} ${{ inputs.args }}

    - id: base
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/tools/action/action.sh" base
      env:
        DODBENCH_DIRECTORY: ${{ inputs.working-directory }}
        DODBENCH_BASE: ${{ inputs.base }}
        DODBENCH_TOKEN: ${{ inputs.token }}
        EVENT_PULL_BASE: ${{ github.event.pull_request.base.sha }}
        EVENT_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        EVENT_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        EVENT_BEFORE: ${{ github.event.before }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}

    - id: command
      uses: actions/cache/restore@v5
      continue-on-error: true
      with:
        path: ${{ steps.plan.outputs.command }}
        key: ${{ steps.plan.outputs.command-key }}

    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/tools/action/action.sh" install
      env:
        DODBENCH_COMMAND: ${{ steps.plan.outputs.command }}
        DODBENCH_VALGRIND: ${{ inputs.valgrind }}

    - if: steps.command.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      continue-on-error: true
      with:
        path: ${{ steps.plan.outputs.command }}
        key: ${{ steps.plan.outputs.command-key }}

    # A saved cache cannot change, so each run saves its own and starts from the latest.
    - uses: actions/cache/restore@v5
      continue-on-error: true
      with:
        path: ${{ steps.plan.outputs.cache }}
        key: ${{ steps.plan.outputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.plan.outputs.name }}-

    - id: gate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/tools/action/action.sh" gate
      env:
        DODBENCH_COMMAND: ${{ steps.plan.outputs.command }}
        DODBENCH_REPORTS: ${{ steps.plan.outputs.reports }}
        DODBENCH_DIRECTORY: ${{ inputs.working-directory }}
        DODBENCH_BASE: ${{ steps.base.outputs.commit }}
        DODBENCH_SHARD: ${{ inputs.shard }}
        DODBENCH_ARGS: ${{ inputs.args }}

    - if: ${{ !cancelled() && steps.gate.outputs.exit-code != '' }}
      uses: actions/upload-artifact@v7
      continue-on-error: true
      with:
        name: ${{ steps.plan.outputs.name }}
        path: ${{ steps.plan.outputs.reports }}
        if-no-files-found: ignore
        overwrite: true

    - if: ${{ !cancelled() && steps.gate.outputs.exit-code != '' }}
      uses: actions/cache/save@v5
      continue-on-error: true
      with:
        path: ${{ steps.plan.outputs.cache }}
        key: ${{ steps.plan.outputs.name }}-${{ github.run_id }}-${{ github.run_attempt }}
