# docs/nightly.md says how to adapt this to a tool of your own.
name: nightly
on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
# Two runs would both go on from the same state.
concurrency: nightly
defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/*.deb

  fuzz:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update && apt-get install -y ./*.deb
      # A cache cannot be changed, so each run saves its own and takes the newest.
      - uses: actions/cache/restore@v4
        with:
          path: state
          key: nightly-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-${{ matrix.shard }}-
      # Findings fail the report, which sees all the shards.
      - run: >
          mlir-plumb nightly --state=state --time=5h
          --shard=${{ matrix.shard }}/${{ strategy.job-total }} || test $? = 1
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: state
          key: nightly-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: state/state.json
          overwrite: true

  report:
    needs: fuzz
    if: ${{ !cancelled() && needs.fuzz.result != 'skipped' }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
      - run: apt-get update && apt-get install -y ./package/*.deb
      - run: mlir-plumb report shard-* --out=nightly-report
      - if: always()
        run: cat nightly-report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: nightly-report
          path: nightly-report
          overwrite: true
