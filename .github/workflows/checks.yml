# Runs the checks of .ci/run side by side, one job for each. Add a check there, not here.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  list:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      checks: ${{ steps.list.outputs.checks }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: List the checks
        id: list
        run: |
          checks=$(.ci/run --list | jq --raw-input --null-input --compact-output '[inputs]')
          echo "checks=$checks" >>"$GITHUB_OUTPUT"

  check:
    name: ${{ matrix.check }}
    needs: list
    runs-on: ubuntu-24.04
    # The recorded instruction counts and sizes are those of Debian 12's compilers.
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        check: ${{ fromJSON(needs.list.outputs.checks) }}
    steps:
      # ./dev installs the compilers and emulators. Without git, the checkout would be no repository.
      - name: Install the basic tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make pkg-config \
            python3 python3-venv libdlpack-dev
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # For PyTorch, Python 3.13 and actionlint, which ./dev takes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Run the check
        env:
          CHECK: ${{ matrix.check }}
        run: |
          read -ra arguments <<<"$CHECK"
          ./dev "${arguments[@]}"
