# Copy to .github/workflows/, and commit the skill at the path that SKILL names.
# Puts a recap in a pull request's description, or verifies the one that is there.
name: diff-recap

on:
  pull_request:
    types: [opened, reopened, synchronize, edited]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: diff-recap-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  recap:
    # A description can still be edited once its pull request is closed.
    if: github.event.pull_request.state == 'open'
    runs-on: ubuntu-latest
    # Only ids and numbers come from the event. The description goes from file to file.
    env:
      SKILL: .claude/skills/diff-recap
      BASE: ${{ github.event.pull_request.base.sha }}
      HEAD: ${{ github.event.pull_request.head.sha }}
      NUMBER: ${{ github.event.pull_request.number }}
      CAN_EDIT: ${{ github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]' }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }} # not a merge with the base
          fetch-depth: 0 # the merge base must be in the clone
          persist-credentials: false
      - uses: denoland/setup-deno@v2

      - name: Take the tool from the base, where the pull request cannot alter it
        run: |
          # Only the pull request that adds the tool has none in its base.
          tree=$(git rev-parse -q --verify "$BASE:$SKILL" || git rev-parse --verify "$HEAD:$SKILL")
          export GIT_INDEX_FILE="$RUNNER_TEMP/index"
          git read-tree "$tree"
          git checkout-index --all --prefix="$RUNNER_TEMP/$SKILL/"

      - name: Read the description
        run: gh pr view "$NUMBER" --json body --template '{{.body}}' > "$RUNNER_TEMP/body.md"

      - name: Verify the recap, or write one
        run: |
          recap() { deno run -qA "$RUNNER_TEMP/$SKILL/mod.ts" "$@"; }
          body="$RUNNER_TEMP/body.md"

          status=0
          verdict=$(recap verify "$body" "$BASE...$HEAD") || status=$?
          echo "$verdict"
          # A stale recap between the markers is refreshed. Its words are kept.
          if [[ $verdict == stale* ]] && grep -qF 'diff-recap:start' "$body"; then
            status=2
          fi
          # 2 is "no recap found". Any other cause of it stops the next command too.
          [[ $status == 2 ]] || exit "$status"

          if [[ $CAN_EDIT == true ]]; then
            recap "$BASE...$HEAD" --into "$body" > "$RUNNER_TEMP/new.md"
            gh api --silent -X PATCH "repos/$GITHUB_REPOSITORY/pulls/$NUMBER" -F "body=@$RUNNER_TEMP/new.md"
          else
            recap "$BASE...$HEAD" --format markdown >> "$GITHUB_STEP_SUMMARY"
          fi
