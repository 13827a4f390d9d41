# Builds and tests every package. For a tag, it then publishes them. docs/contributing/releasing.md describes it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # Each runs the code that it builds, and so can profile and test it.
        include:
          - { runner: ubuntu-24.04, kinds: archives wheel npm vscode }
          - { runner: ubuntu-24.04-arm, kinds: archives wheel }
          - { runner: windows-2025, kinds: archives wheel }
          - { runner: macos-15, kinds: archives wheel }
          - { runner: macos-15-intel, kinds: archives wheel }
    runs-on: ${{ matrix.runner }}
    env:
      CHROMIUM: google-chrome
    steps:
      # The samples' line ends are part of their debug information.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Name the repository, which npm's provenance needs
        run: npm pkg set --prefix integrations/npm "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: cargo build --locked --release --package hlslc-cli
      - run: cargo xtask dist ${{ matrix.kinds }}
      - run: cargo xtask check-dist ${{ matrix.kinds }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/hlslc-*
          if-no-files-found: error

  crates:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --test publishing --test builds -- each_published_crate all_have_the_version
      - run: cargo package --locked --workspace

  publish:
    if: github.ref_type == 'tag'
    needs: [build, crates]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
    strategy:
      # One that fails can be run again alone.
      fail-fast: false
      matrix:
        to: [github, crates, pypi, npm, vscode]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: target/dist
          merge-multiple: true
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - if: matrix.to == 'github'
        working-directory: target/dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum hlslc-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file ../../CHANGELOG.md SHA256SUMS hlslc-*
      - if: matrix.to == 'crates'
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        # crates.io limits the rate of uploads, and Cargo neither waits nor skips what is there.
        run: |
          names=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.publish == null) | .name')
          while true; do
            published=()
            for name in $names; do
              if cargo info --registry crates-io "$name@${GITHUB_REF_NAME#v}" &> /dev/null; then
                published+=("--exclude=$name")
              fi
            done
            cargo publish --locked --workspace --no-verify "${published[@]}" 2>&1 | tee "$RUNNER_TEMP/log" && break
            grep --quiet "status 429" "$RUNNER_TEMP/log"
            sleep 600
          done
      - if: matrix.to == 'pypi'
        run: mkdir target/wheels && cp target/dist/*.whl target/wheels
      - if: matrix.to == 'pypi'
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: target/wheels
      - if: matrix.to == 'npm'
        run: npm publish ./target/dist/hlslc-*.tgz
      - if: matrix.to == 'vscode'
        working-directory: integrations/vscode
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
        run: npm ci && npx vsce publish --packagePath ../../target/dist/*.vsix
