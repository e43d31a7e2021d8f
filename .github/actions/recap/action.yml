name: diff-recap
description: >-
  Keeps one comment with what a pull request's description leaves out, and verifies any recap in
  the description. It needs a checkout with fetch-depth 0.

inputs:
  token:
    description: The token that reads the pull request and writes the comment.
    default: ${{ github.token }}
  login:
    description: The login under which that token comments.
    default: github-actions[bot]

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
      with:
        deno-version: 2.9.6
    - run: bash "$GITHUB_ACTION_PATH/recap.sh"
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        LOGIN: ${{ inputs.login }}
        NUMBER: ${{ github.event.pull_request.number }}
        HEAD: ${{ github.event.pull_request.head.sha }}
