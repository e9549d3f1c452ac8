name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    env:
      MOTIONLAB_CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make tools lint
      # The captured packets are not in the repository, so their tests are skipped here.
      - run: make test
