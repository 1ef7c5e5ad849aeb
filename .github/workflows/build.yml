# Tests on Linux, macOS and Windows. A tag such as v0.2.0 also gets a release with ready-built programs.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, so that the program starts on older systems too.
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked
      - name: Build the programs, and try them
        if: github.ref_type == 'tag'
        env:
          FOLDER: ftpbem-${{ github.ref_name }}-${{ matrix.system }}
          SUFFIX: ${{ matrix.suffix }}
        run: |
          cargo build --locked --release
          mkdir "$FOLDER" packages
          cp "target/release/ftpbem$SUFFIX" "target/release/ftmap$SUFFIX" "$FOLDER"
          cp -r README.md LICENSE assets/fonts/DejaVu-LICENSE.txt config.example.toml docs "$FOLDER"
          "$FOLDER/ftpbem" demo target/demo
          "$FOLDER/ftpbem" verify target/demo
          if [[ $SUFFIX ]]; then
            7z a "packages/$FOLDER.zip" "$FOLDER"
          else
            tar czf "packages/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.system }}
          path: packages

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - name: Attach the programs to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          gh release view "$TAG" >/dev/null || gh release create "$TAG" --generate-notes
          gh release upload "$TAG" packages/* --clobber
