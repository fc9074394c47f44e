# A tag such as v0.2.0 builds the archives, attaches them to a release, and publishes the page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_ABOUT_VERSION: 0.9.3
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # Every other job waits for this one, so a wrong tag builds and publishes nothing.
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Check the tag against Cargo's version
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "lifelapse").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo's version is $version."
            exit 1
          fi

  address:
    needs: version
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      url: ${{ steps.pages.outputs.base_url }}/
    steps:
      - id: pages
        uses: actions/configure-pages@v6

  archive:
    needs: address
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program then runs on any Linux with a C library as old as Debian 12's.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-apple-darwin, os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      # The scripts need their line ends as they are, on Windows too.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }} --no-self-update
      - run: cargo install cargo-about --version "$CARGO_ABOUT_VERSION" --locked --features cli
      - run: packaging/archive
        env:
          CARGO_BUILD_TARGET: ${{ matrix.target }}
          LIFELAPSE_WEB_URL: ${{ needs.address.outputs.url }}
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.target }}
          path: target/lifelapse-*
          if-no-files-found: error

  page:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: cargo install cargo-about --version "$CARGO_ABOUT_VERSION" --locked --features cli
      - run: cargo install wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | sed 's/.*@//')"
      - run: web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" lifelapse-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: page
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
