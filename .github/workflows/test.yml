# Tests the source on Linux, builds the wheels and apps there, and tests each wheel on its own system.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  source:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make test

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: make wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: dist/lafortuna_sudoku-*
          if-no-files-found: error
      - run: make app
      - uses: actions/upload-artifact@v4
        with:
          name: apps
          path: |
            dist/lafortuna-sudoku-windows.zip
            dist/lafortuna-sudoku-linux.tar.gz
          if-no-files-found: error

  wheel:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-2025, python: "3.11", wheel: win_amd64 }
          - { system: windows-2025, python: "3.14", wheel: win_amd64 }
          - { system: macos-15, python: "3.13", wheel: macosx_11_0_arm64 }
          - { system: macos-15-intel, python: "3.11", wheel: macosx_11_0_x86_64 }
          - { system: ubuntu-24.04, python: "3.14", wheel: manylinux_2_17_x86_64 }
          - { system: ubuntu-24.04-arm, python: "3.13", wheel: manylinux_2_17_aarch64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v4
        with:
          name: wheels
          path: dist
      - name: Install the wheel, with nothing to compile
        env:
          PLATFORM: ${{ matrix.wheel }}
        run: |
          python -m pip install --only-binary=:all: "$(echo dist/*"$PLATFORM".whl)[test]"
      # The source job has run the tests that need other programs. Without CI set, they skip here.
      - run: env -u CI python -X utf8 -m pytest -q
