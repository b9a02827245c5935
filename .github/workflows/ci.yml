name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - run: .ci/run # which downloads the newer release for the tests that depend on the toolchain

  # Linux with Go 1.26 has the whole of .ci/run. These need nothing but Go and git.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest] # arm64 and amd64
        go: [1.26.x, 1.27.x]
        include:
          - {os: ubuntu-latest, go: 1.27.x}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ matrix.go }}
      - run: go test -timeout 40m ./...

  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        go: [1.26.x, 1.27.x]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
        working-directory: an empty folder
    steps:
      - uses: actions/checkout@v5
        with:
          path: checkout
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ matrix.go }}
          cache-dependency-path: checkout/go.sum
      - name: Install the commands, and delete the checkout
        working-directory: .
        run: |
          go -C checkout install ./cmd/...
          rm -rf checkout
          mkdir 'an empty folder'
      - run: report doctor
      - name: Measure
        run: |
          report run --preset quick --scenario rockets,arena --out 'a run'
          for file in index.html timing.txt frames.txt simulated.txt machine.txt; do
            test -s "a run/$file"
          done
          report gate 'a run' 'a run' --counts-only
      - name: Export the course twice
        run: |
          class export site
          class export site
      - name: Grade a starter, which is right and too slow
        run: |
          class lab start hotcold mylab
          code=0
          class lab check --json mylab >marks.json || code=$?
          cat marks.json
          test "$code" = 1
          grep -q '"reason": "budget"' marks.json
      - name: Reach one state in one process and in three
        run: |
          decas run --nodes 0 --entities 2000 --ticks 50 | grep '^hash ' >alone.txt
          decas run --nodes 2 --entities 2000 --ticks 50 | grep '^hash ' | diff alone.txt -

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This checks out the pull request merged into its base. So HEAD^1 is the
      # base, and no branch name has to reach the shell.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - name: Install valgrind, to count the vector forms' instructions
        run: sudo apt-get update -qq && sudo apt-get install -y -qq valgrind
      # go run would turn every exit code into 1.
      - name: Build the gate
        run: go build -o "$RUNNER_TEMP/report" ./cmd/report
      - name: Compare the counts with the base
        run: >-
          "$RUNNER_TEMP/report" gate --base 'HEAD^1' ./scenarios --counts-only
          --markdown "$GITHUB_STEP_SUMMARY" --html "$RUNNER_TEMP/gate.html" --json "$RUNNER_TEMP/gate.json"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: ${{ runner.temp }}/gate.*
          if-no-files-found: ignore
