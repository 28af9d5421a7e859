# A tag such as v0.1.0 makes a draft release. A run by hand only builds the files. Nothing goes to a registry.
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
  binary:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx install 'maturin==1.12.*'
      - run: scripts/build-release dist
      # Every platform makes the same sdist, and a release needs one.
      - if: matrix.os != 'ubuntu-24.04'
        run: rm dist/prompthone-*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - run: scripts/setup-node
      - run: npm run build --workspace extension --workspace editors/vscode
      - run: cp editors/vscode/dist/*.vsix extension/dist
      - uses: actions/upload-artifact@v6
        with:
          name: extension
          path: |
            extension/dist/*.zip
            extension/dist/*.vsix
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [binary, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Check that the tag is the version
        run: test -f "prompthone-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Write the checksums
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
