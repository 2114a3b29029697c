name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
      # The instruction ceilings were measured with this compiler.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -c clippy -c rustfmt
      - run: .ci/run lints no_std tests garmin instructions javascript conform web native python kotlin swift
      # The firmware's ceiling was measured with this compiler. With 1.95 it is about 10 KB larger.
      - run: rustup toolchain install 1.96.0 --profile minimal -c clippy -c rustfmt -c rust-src
      - run: RUSTUP_TOOLCHAIN=1.96.0 .ci/run firmware
