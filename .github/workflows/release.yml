name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { name: linux-arm64, os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin, flags: "" }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: nimgrade-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo build --release --locked --target "$TARGET"
      - name: Grade the model solution
        run: |
          "target/$TARGET/release/nimgrade" check reference/java/stones
      - name: Pack
        run: |
          mkdir dist pack
          cp LICENSE pack
          cd "target/$TARGET/release"
          if [ "$RUNNER_OS" = Windows ]; then
            cp nimgrade.exe nim-reference.exe "$GITHUB_WORKSPACE/pack"
            cd "$GITHUB_WORKSPACE/pack" && 7z a "../dist/$NAME.zip" .
          else
            cp nimgrade nim-reference "$GITHUB_WORKSPACE/pack"
            cd "$GITHUB_WORKSPACE/pack" && tar -czf "../dist/$NAME.tar.gz" -- *
          fi
      - name: Build the wheel
        run: pipx run maturin build --release --target "$TARGET" --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum -- nimgrade-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes -- *
