name: ci
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      # The script installs what is missing only as root.
      - run: sudo apt-get update && sudo apt-get install -y junit4 junit5
      - run: rustup update stable
      - run: .ci/run
