# Copy to .github/workflows/. For OWNER, put the account that holds diff-recap.
name: diff-recap
on:
  pull_request:
    types: [opened, reopened, synchronize, edited]

permissions:
  contents: read
  pull-requests: write

# By head too, so that the rerun of an old one cannot cancel the run for the newest.
concurrency:
  group: diff-recap-${{ github.event.number }}-${{ github.event.pull_request.head.sha }}
  cancel-in-progress: true

jobs:
  recap:
    if: github.event.pull_request.state == 'open'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }} # not a merge with the base
          fetch-depth: 0 # the base's branch must be in the clone
          persist-credentials: false
      - uses: OWNER/diff-recap/.github/actions/recap@main # or pin a commit
