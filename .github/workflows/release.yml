name: Release

on:
  push:
    tags: ["v[0-9]*"]

jobs:
  downloads:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: docker run --rm -v "$PWD:/project" debian:12 /project/.ci/release
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  windows-tests:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --test windows -- --ignored
