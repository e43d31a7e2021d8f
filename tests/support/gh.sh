#!/usr/bin/env bash
# Stands in for GitHub's `gh`, for pull request 7 of garden/orchard, by `gh help api` and the REST
# reference. $HUB holds pull.json, comments.json, and a line in `writes` for each write.
set -euo pipefail
refuse() { echo "gh: $*" >&2; exit 1; }

[[ $1 == api ]] || refuse "not stood in for: $*"
shift

method="" body="" paginate="" show=(jq .)
while (($#)); do
  case $1 in
    -X) method=$2 && shift ;;
    -F) [[ $2 == body=@* ]] || refuse "not stood in for: $2"; body=${2#body=@} && shift ;;
    --jq) show=(jq -r "$2") && shift ;;
    --template) [[ $2 == "{{.body}}" ]] || refuse "not stood in for: $2"; show=(jq -j .body) && shift ;;
    --silent) show=(jq empty) ;;
    --paginate) paginate=yes ;;
    -*) refuse "unknown flag: $1" ;;
    *) endpoint=${1#repos/garden/orchard/} ;;
  esac
  shift
done
# A field turns the default method into POST.
[[ $method ]] || { [[ $body ]] && method=POST || method=GET; }
call="$method ${endpoint%%\?*}"
[[ $call != "${OUTAGE:-}" ]] || refuse "Bad Gateway (HTTP 502)"

write() {
  [[ $GH_TOKEN == may-write ]] || refuse "Resource not accessible by integration (HTTP 403)"
  jq -eRs 'length <= 65536' "$body" > /dev/null || refuse "Validation Failed (HTTP 422)"
  jq --rawfile body "$body" "$1" "$HUB/comments.json" > "$HUB/next.json"
  mv "$HUB/next.json" "$HUB/comments.json"
  echo "$call" >> "$HUB/writes"
}

case $call in
  "GET pulls/7") cat "$HUB/pull.json" ;;
  "GET issues/7/comments")
    # Each page is an array of its own, of 30 comments unless up to 100 are asked for.
    [[ $endpoint =~ per_page=([0-9]+) ]] && size=$((BASH_REMATCH[1] > 100 ? 100 : BASH_REMATCH[1])) || size=30
    [[ $paginate ]] && starts="range(0; length + 1; $size)" || starts=0
    jq "($starts) as \$at | .[\$at:\$at + $size]" "$HUB/comments.json"
    ;;
  "GET issues/comments/"*) jq -e ".[] | select(.id == ${call##*/})" "$HUB/comments.json" ;;
  "PATCH issues/comments/"*) write "(.[] | select(.id == ${call##*/}) | .body) = \$body" ;;
  "POST issues/7/comments")
    write '. + [{id: (4000000000 + length), user: {login: "github-actions[bot]"}, $body}]'
    ;;
  *) refuse "Not Found (HTTP 404)" ;;
esac | "${show[@]}"
