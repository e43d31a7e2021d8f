#!/usr/bin/env bash
# What people wrote goes from file to file, so no shell ever reads it.
set -euo pipefail

api="repos/$GITHUB_REPOSITORY"
pull="$api/pulls/${NUMBER:?this action runs only on pull_request events}"
# The event's own base commit can be older than what the head has merged.
range="origin/$GITHUB_BASE_REF...$HEAD"
mark='<!-- Kept up to date by the diff-recap workflow. -->'

# Deno starts outside the checkout, where no file of the pull request can configure it.
cd "$(mktemp -d "$RUNNER_TEMP/diff-recap.XXXXXX")"
recap() {
  deno run -qA "$GITHUB_ACTION_PATH/../../../mod.ts" --repo "$GITHUB_WORKSPACE" "$@"
}

# A rerun replays an old event, and so the pull request is asked for as it is now.
stop_if_overtaken() {
  local now
  now=$(gh api "$pull" --jq '.state + " at " + .head.sha')
  [[ $now == "open at $HEAD" ]] || { echo "The pull request is now $now."; exit 0; }
}

# The token of a fork's pull request may only read.
write_comment() {
  gh api --silent -X "$1" "$2" -F body=@new.md 2> error.txt && return
  grep -q 'HTTP 403' error.txt || { cat error.txt >&2; exit 1; }
  echo "::notice::This job may not comment, so the recap is only in its summary."
}

has_facts_in_sight() {
  awk '/^<details/ { exit } /^- / { found = 1 } END { exit !found }' new.md
}

spares_lines() {
  grep -qE ' · (\*\*)?[0-9,]+ lines? to read' new.md
}

stop_if_overtaken
recap "$range" --format markdown >> "$GITHUB_STEP_SUMMARY"

gh api "$pull" --jq '.body // ""' > description.md
# With no recap there is no verdict. A range that cannot be read has stopped the job above.
verdict=$(recap verify description.md "$range") || true

# Anyone can copy the mark, and other workflows have the same login.
own=".user.login == \"$LOGIN\" and (.body | startswith(\"$mark\"))"
ids=$(gh api --paginate "$api/issues/$NUMBER/comments?per_page=100" --jq ".[] | select($own) | .id")
id=${ids%%$'\n'*}
if [[ $id ]]; then
  gh api "$api/issues/comments/$id" --template '{{.body}}' > old.md
else
  echo "$mark" > old.md
fi
recap "$range" --into old.md --under description.md > new.md

stop_if_overtaken
if [[ $id ]]; then
  cmp -s old.md new.md || write_comment PATCH "$api/issues/comments/$id"
elif has_facts_in_sight || { spares_lines && [[ $verdict != matches* ]]; }; then
  write_comment POST "$api/issues/$NUMBER/comments"
else
  echo "The recap adds nothing to the description, so it is not posted."
fi

echo "$verdict"
case $verdict in
  stale*) echo "::warning::The recap in the description is stale." ;;
  edited*) echo "::error::The recap in the description is edited." && exit 1 ;;
esac
