name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm test
      - run: npx playwright test --project browser

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # Without this step the journeys would be skipped.
      - run: npx --no install-electron
      - name: Journeys in Electron, on a virtual screen
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npx playwright test --project electron
      - name: Journeys in Electron
        if: runner.os != 'Linux'
        run: npx playwright test --project electron
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: journeys-${{ runner.os }}
          path: test-results
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
