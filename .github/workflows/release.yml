# Builds the binaries, the C library, the Unity package and the wheels. A tag such as v0.1.0 also
# drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: scripts/bindings wasm
      - run: scripts/install-check

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: ludens-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release -p ludens -p ludens-steering-c
      - name: Pack the binaries and the C library
        run: |
          mkdir -p dist "$NAME"/{completions,include,lib}
          cp README.md LICENSE-* "$NAME"
          cp crates/steering-c/include/*.h "$NAME/include"
          find target/release -maxdepth 1 -name '*ludens_steering_c.*' ! -name '*.d' -exec cp {} "$NAME/lib" \;
          [ "$RUNNER_OS" = Windows ] && exe=.exe || exe=
          cp "target/release/ludens$exe" "target/release/pbrain-ludens$exe" "$NAME"
          "$NAME/ludens" man --output "$NAME/man"
          for shell in bash zsh fish powershell; do
            "$NAME/ludens" completions "$shell" > "$NAME/completions/ludens.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --locked --manifest-path crates/python/Cargo.toml --target-dir target/wheel --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c 'import ludens; print(ludens.gomoku.analyze("h8", nodes=1000).best)'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --manifest-path crates/python/Cargo.toml --out dist
      # Unity skips a folder whose name ends in ~, so its files need no .meta.
      - run: install -D -m 644 -t crates/steering-c/unity/Licenses~ LICENSE-*
      - run: npm pack ./crates/steering-c/unity --pack-destination dist
      - run: sha256sum -- * > ../SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* SHA256SUMS --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
