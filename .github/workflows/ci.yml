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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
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
      - uses: actions/checkout@v7
        with:
          path: checkout
          persist-credentials: false
      - uses: actions/setup-go@v7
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
      - uses: ./
        with:
          args: ./scenarios --counts-only
