name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # These two cover each dimension and each release.
      AVIAN: avian3d-07 avian2d-08
    steps:
      - uses: actions/checkout@v4
        with:
          # The `released` step reads an old commit, and `install` uses the checkout as a git remote.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The compiler's messages in the derive's tests, and the lints, are those of this version.
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
      - run: rustup default 1.95.0
      - run: bash .ci/run
