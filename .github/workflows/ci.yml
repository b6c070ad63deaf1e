name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  elsewhere:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: MySQL 8.4
            os: ubuntu-latest
            run: npm run test:mysql
          - name: PHP with JSPI
            os: ubuntu-latest
            run: npm run test:jspi
          - name: The engine on macOS
            os: macos-latest
            run: npm run test:mysql -- electron/core electron/mcp demo
          - name: The engine on Windows
            os: windows-latest
            run: npm run test:windows && npx vitest run electron/core/engine electron/core/php electron/core/methods demo
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os != 'Windows'
      - name: Install MariaDB
        if: runner.os == 'Windows'
        run: choco install mariadb --no-progress -y
      - name: Install MariaDB
        if: matrix.name == 'PHP with JSPI'
        run: sudo apt-get update && sudo apt-get install -y mariadb-server-core mariadb-client-core
      - run: npm ci
      - run: ${{ matrix.run }}

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx install-electron
      - name: Install MariaDB, and let Chromium's sandbox run
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y mariadb-server-core mariadb-client-core xvfb
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install MariaDB
        if: runner.os == 'macOS'
        run: brew install mariadb
      - name: Install MariaDB
        if: runner.os == 'Windows'
        run: choco install mariadb --no-progress -y
      - name: Smoke test in Electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx playwright test e2e/desktop.spec.ts
        env:
          TOOLROOM_NEEDS_ELECTRON: "1"
      - name: Build the installers
        # A .deb must name a home page.
        run: npm run package -- "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - uses: actions/upload-artifact@v4
        with:
          name: toolroom-${{ runner.os }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.deb
            release/*.tar.gz
          if-no-files-found: error
