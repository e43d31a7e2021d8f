import { RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { firstFew, oneLine, plural, shownPath } from "../base/text.ts";
import { digestOf, isUncommitted } from "../recap/identity.ts";
import type { Context, FileChange } from "../recap/types.ts";
import { type Comparison, diff, parseChanges } from "./diff.ts";
import { readPatches } from "./file_pairs.ts";
import { type RangeRequest, resolveRange, specOf } from "./range_request.ts";
import { fromTop, type Repository } from "./repository.ts";
import { nulFields } from "./run_git.ts";
import { countUncommitted, listIndex, listUntracked, operationsInProgress } from "./worktree.ts";

/** Git's answer for one range. */
export interface GitAnswer {
  readonly context: Context;
  readonly changes: readonly FileChange[];
  /** The bytes that git printed, untouched, for the gate. */
  readonly evidence: Uint8Array;
  readonly comparison: Comparison;
  /** The gaps in what git says of these two ends, whatever state the checkout is in. */
  readonly gapsInEvidence: readonly string[];
}

const ROWS = ["--raw", "--numstat", "-z", "--no-abbrev"];

const MID_REBASE = "until the rebase is finished, HEAD may hold only part of the branch";
const FEW_RENAMES = "git cut rename detection short, so a move may count as delete and add";
const NOT_LOOKED_FOR = "untracked files were not looked for, as status.showUntrackedFiles asks";

/** Why a diff is empty, and what the caller most likely wanted instead. */
const EMPTY = {
  conflicts: ["only unresolved conflicts remain", "resolve them, then run it again"],
  uncounted: ["only untracked files have changed", "count them with `--untracked`"],
  uncommitted: ["only uncommitted work has changed", "count it with `branch --untracked`"],
  filtered: ["no change matches the filter", "widen or drop the paths after `--`"],
  seen: ["the author has changed nothing since then", "drop `--last-seen` for the whole branch"],
  worktree: ["the working tree has no changes", "recap commits with `commit` or `branch`"],
  staged: ["nothing is staged", "stage with `git add`, or drop `--staged`"],
  branch: [
    "this branch adds nothing to its base",
    "name another base with `branch BASE`, or give no range for uncommitted work",
  ],
  commit: ["this commit changes no file", "name another with `commit REV`"],
  push: ["the last push changed no file", "list its commits with `recap push`"],
  pull: ["the last pull changed no file", "list its commits with `recap pull`"],
  between: ["both ends hold the same files", "check the two ends and their order"],
} as const;

/**
 * Asks git what a range changes, in a number of processes that no file count affects.
 *
 * @param willRead Whether the hunks will be wanted. Git then works on them beside the rows.
 */
export async function readChanges(
  repository: Repository,
  request: RangeRequest,
  pathspecs: readonly string[],
  willRead = false,
): Promise<GitAnswer> {
  const seen = "lastSeen" in request ? request.lastSeen : undefined;
  const counting = "untracked" in request && request.untracked;
  if (counting && seen) throw new RecapError("--last-seen does not go with --untracked");
  const paths = pathspecs.map((spec) => fromTop(repository, spec));
  const ends = await resolveRange(repository, request);
  const isOnDisk = ends.head === "worktree";
  const isHidden = isOnDisk && !counting && repository.hidesUntracked;
  const listing = isOnDisk && !isHidden ? listUntracked(repository, paths) : undefined;
  const comparison: Comparison = {
    repository,
    ends,
    ...seen !== undefined && await (await import("./replay.ts")).replay(repository, seen, ends),
    paths,
    missing: new Set(),
    untracked: counting ? (await listing)?.files : undefined,
  };
  const [rows, printed, untracked, unmerged, uncommitted, operations] = await Promise.all([
    diff(comparison, ROWS),
    willRead ? readPatches(comparison, 1) : undefined,
    listing,
    isUncommitted(ends.head) ? listIndex(repository, "--unmerged", "--", ...paths) : [],
    request.kind === "branch" ? countUncommitted(repository, paths) : 0,
    operationsInProgress(repository),
  ]);

  const conflicts = new Set(unmerged.map((entry) => storedPath(entry.replace(/^.*?\t/, ""))));
  const { files = [], closedFolders = [], repositories = [] } = untracked ?? {};
  const uncounted = counting ? [] : files.map(storedPath);
  // Against the working tree, git shows a conflicted file as an ordinary edit.
  const changes = parseChanges(nulFields(rows.bytes))
    .map((change) => conflicts.has(change.path) ? { ...change, unmerged: true } : change);
  const gapsInEvidence = [
    ...naming([...conflicts], "unresolved conflicts make these counts unsure"),
    ...naming(counting ? closedFolders : [], "git could not look for new files in"),
    ...rows.stderr.includes("rename detection was skipped") ? [FEW_RENAMES] : [],
  ];
  const isHalfBranch = request.kind === "branch" && operations.includes("rebase");
  const whyEmpty = conflicts.size > 0 && "conflicts" || uncounted.length > 0 && "uncounted" ||
    uncommitted > 0 && !counting && !seen && "uncommitted" || paths.length > 0 && "filtered" ||
    seen && "seen";
  const [cause, next] = EMPTY[whyEmpty || request.kind];
  const spec = oneLine(specOf(request));
  const edits = `uncommitted changes to ${plural(uncommitted, "file")}`;
  const context: Context = {
    name: oneLine(repository.name),
    range: { spec, base: ends.base, head: ends.head, lastSeen: comparison.since?.lastSeen, paths },
    gaps: [...gapsInEvidence, ...isHalfBranch ? [MID_REBASE] : []],
    notes: [
      ...ends.notes.map(oneLine),
      ...operations.map((operation) => `a ${operation} is in progress`),
      ...naming(uncounted, `${plural(uncounted.length, "untracked file")} not counted`),
      // With no names, since this recap is bound for a pull request and they are not.
      ...uncommitted > 0 ? [`${edits} are ${counting ? "included" : "left out"}`] : [],
      ...isHidden ? [NOT_LOOKED_FOR] : [],
      ...naming(repositories, "nested repositories are not counted"),
    ],
    advice: [
      ...ends.advice?.map(oneLine) ?? [],
      ...uncounted.length > 0 ? ["to count untracked files, use --untracked"] : [],
    ],
    uncounted,
    noDiff: changes.length > 0 ? undefined : { cause, next },
  };
  comparison.printed = printed;
  return { context, changes, evidence: rows.bytes, comparison, gapsInEvidence };
}

/** The digest that a comparison would have with no filter. */
export async function wholeDigest(comparison: Comparison): Promise<string> {
  const untracked = comparison.untracked && (await listUntracked(comparison.repository, [])).files;
  const { bytes } = await diff({ ...comparison, paths: [], untracked }, ROWS);
  return digestOf(parseChanges(nulFields(bytes)));
}

/** A sentence that names the paths, or no sentence where there are none. */
function naming(paths: readonly string[], sentence: string): string[] {
  return paths.length > 0 ? [`${sentence}: ${firstFew(paths.map(shownPath))}`] : [];
}
