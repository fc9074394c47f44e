# Runs `.ci/run` on every push and pull request. The corpus is not in the repository, so the run ends by
# saying that it left that out.
name: Checks

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # The checks need Debian's Chromium and Firefox. Ubuntu has those only as snaps.
    container:
      image: rust:1.95-bookworm
      # Browsers need more shared memory than a container's default.
      options: --init --shm-size 2g
      volumes:
        - /usr/local/lib/android:/unused/android
        - /usr/share/dotnet:/unused/dotnet
    env:
      CARGO_INCREMENTAL: 0
      # `.ci/support` keeps its builds and tools in `lifelapse` under this folder.
      XDG_CACHE_HOME: /var/cache
    steps:
      - name: Make room on the runner's disk for several builds of Bevy
        run: find /unused -mindepth 2 -delete
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - uses: actions/cache@v6
        with:
          path: /var/cache/lifelapse
          key: checks-${{ hashFiles('Cargo.lock', 'Cargo.toml', '.github/workflows/checks.yml') }}
      - run: .ci/run
