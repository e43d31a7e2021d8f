import { RecapError } from "../base/errors.ts";
import { shownPath, storedPath } from "../base/paths.ts";
import { firstFew, oneLine, plural } from "../base/text.ts";
import { digestOf } from "../recap/digest.ts";
import { isUncommitted } from "../recap/ends.ts";
import type { Context, FileChange, NoDiff } from "../recap/types.ts";
import { nearestBase } from "./default_base.ts";
import { type Comparison, diff, type Ends, parseChanges } from "./diff.ts";
import { type RangeRequest, specOf } from "./range_request.ts";
import { fromTop, type Repository } from "./repository.ts";
import { resolveRange } from "./resolve_range.ts";
import { findCommit, mergeBases, resolveCommit } from "./revisions.ts";
import { nulFields, runGit } from "./run_git.ts";
import { listIndex } from "./scratch_index.ts";
import {
  countUncommitted,
  hidesUntracked,
  listUntracked,
  NONE_UNTRACKED,
  operationsInProgress,
} from "./worktree.ts";

/** Git's answer for one range. */
export interface Reading {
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

const NOT_LOOKED_FOR = "untracked files were not looked for, as status.showUntrackedFiles asks";

/** Asks git what a range changes, in a number of processes that no file count affects. */
export async function readChanges(
  repository: Repository,
  request: RangeRequest,
  pathspecs: readonly string[],
): Promise<Reading> {
  if (request.kind === "branch" && request.untracked && request.lastSeen) {
    throw new RecapError("--last-seen compares commits, and does not go with --untracked");
  }
  const paths = pathspecs.map((spec) => fromTop(repository, spec));
  const ends = await resolveRange(repository, request);
  const operations = await operationsInProgress(repository);
  const isHalfBranch = request.kind === "branch" && operations.includes("rebase");

  const isOnDisk = ends.head === "worktree";
  const counting = "untracked" in request && request.untracked;
  const isHidden = isOnDisk && !counting && await hidesUntracked(repository);
  const [unmerged, untracked, leftOut] = await Promise.all([
    isUncommitted(ends.head) ? listIndex(repository, "--unmerged", "--", ...paths) : [],
    isOnDisk && !isHidden ? listUntracked(repository, paths) : NONE_UNTRACKED,
    request.kind === "branch" && !counting ? countUncommitted(repository, paths) : 0,
  ]);
  const conflicts = new Set(unmerged.map((entry) => storedPath(entry.replace(/^.*?\t/, ""))));
  const uncounted = counting ? [] : untracked.files.map(storedPath);

  const comparison = {
    ...await sidesOf(repository, ends, "lastSeen" in request ? request.lastSeen : undefined),
    paths,
    missing: new Set<string>(),
    countsUntracked: counting,
    untracked: counting ? untracked.files : [],
  };
  const { bytes, stderr } = await diff(comparison, ROWS, runGit);
  // Against the working tree, git shows a conflicted file as an ordinary edit.
  const changes = parseChanges(nulFields(bytes))
    .map((change) => conflicts.has(change.path) ? { ...change, unmerged: true } : change);

  const gapsInEvidence = [
    ...naming([...conflicts], "unresolved conflicts make these counts unsure"),
    ...naming(counting ? untracked.closedFolders : [], "git could not look for new files in"),
    ...stderr.includes("rename detection was skipped")
      ? ["git cut rename detection short (too many files), so a move may count as delete and add"]
      : [],
  ];
  const context: Context = {
    name: oneLine(repository.name),
    range: {
      spec: oneLine(specOf(request)),
      base: ends.base,
      head: ends.head,
      lastSeen: comparison.since?.lastSeen,
      paths,
    },
    gaps: [...gapsInEvidence, ...isHalfBranch ? [MID_REBASE] : []],
    notes: [
      ...ends.notes.map(oneLine),
      ...operations.map((operation) => `a ${operation} is in progress`),
      ...naming(uncounted, `${plural(uncounted.length, "untracked file")} not counted`),
      // With no names, since this recap is bound for a pull request and they are not.
      ...leftOut > 0 ? [`uncommitted changes to ${plural(leftOut, "file")} are left out`] : [],
      ...isHidden ? [NOT_LOOKED_FOR] : [],
      ...naming(untracked.repositories, "nested repositories are not counted"),
    ],
    advice: [
      ...ends.advice?.map(oneLine) ?? [],
      ...uncounted.length > 0 ? ["to count untracked files, use --untracked"] : [],
    ],
    uncounted,
    noDiff: changes.length > 0 ? undefined : await explainEmpty(comparison, request, {
      filtered: paths.length > 0,
      conflicts: conflicts.size > 0,
      uncounted: uncounted.length > 0,
      uncommitted: leftOut > 0,
    }),
  };
  return { context, changes, evidence: bytes, comparison, gapsInEvidence };
}

async function sidesOf(
  repository: Repository,
  ends: Ends,
  seen?: string,
): Promise<Pick<Comparison, "repository" | "ends" | "since">> {
  if (seen === undefined) return { repository, ends };
  const { id: lastSeen } = await resolveCommit(repository, seen);
  const { id, repository: seeing, ...disposal } = await (await import("./replay.ts")).replay(
    repository,
    lastSeen,
    ends,
  );
  return {
    repository: seeing,
    ends: { ...ends, base: id },
    since: { ...disposal, base: ends.base, lastSeen },
  };
}

/** The digest that a comparison would have with no filter. */
export async function wholeDigest(comparison: Comparison): Promise<string> {
  const { repository, countsUntracked } = comparison;
  const { files } = countsUntracked ? await listUntracked(repository) : NONE_UNTRACKED;
  const whole = { ...comparison, paths: [], untracked: files };
  return await digestOf(parseChanges(nulFields((await diff(whole, ROWS, runGit)).bytes)));
}

/** A sentence that names the paths, or no sentence where there are none. */
function naming(paths: readonly string[], sentence: string): string[] {
  return paths.length > 0 ? [`${sentence}: ${firstFew(paths.map(shownPath))}`] : [];
}

/** What git saw beside the empty diff. */
export interface Surroundings {
  readonly filtered: boolean;
  readonly conflicts: boolean;
  readonly uncounted: boolean;
  /** Work that a range of commits leaves out. */
  readonly uncommitted: boolean;
}

/** Says why a diff is empty, and what the caller most likely wanted instead. */
export async function explainEmpty(
  comparison: Comparison,
  request: RangeRequest,
  { filtered, conflicts, uncounted, uncommitted }: Surroundings,
): Promise<NoDiff> {
  if (conflicts) {
    return { cause: "only unresolved conflicts remain", next: "resolve them, then run it again" };
  }
  if (uncounted) {
    return { cause: "only untracked files have changed", next: "count them with `--untracked`" };
  }
  if (uncommitted && !comparison.since) {
    return {
      cause: "only uncommitted work has changed",
      next: "count it with `branch --untracked`",
    };
  }
  if (filtered) {
    return { cause: "no change matches the filter", next: "widen or drop the paths after `--`" };
  }
  if (comparison.since) {
    return {
      cause: "the author has changed nothing since then",
      next: "drop `--last-seen` for the whole branch",
    };
  }
  switch (request.kind) {
    case "worktree":
      return { cause: "the working tree has no changes", next: await committedWork(comparison) };
    case "staged":
      return { cause: "nothing is staged", next: "stage with `git add`, or drop `--staged`" };
    case "branch":
      return {
        cause: "this branch adds nothing to its base",
        next: "name another base with `branch BASE`, or give no range for uncommitted work",
      };
    case "commit":
      return { cause: "this commit changes no file", next: "name another with `commit REV`" };
    case "push":
    case "pull":
      return {
        cause: `the last ${request.kind} changed no file`,
        next: `list its commits with \`recap ${request.kind}\``,
      };
    case "between":
      return { cause: "both ends hold the same files", next: "check the two ends and their order" };
  }
}

async function committedWork({ repository }: Comparison): Promise<string> {
  const head = await findCommit(repository, "HEAD");
  if (!head) return "add a file, then run it again with `--untracked`";
  const base = await nearestBase(repository, { head: head.id });
  const [parting] = base ? await mergeBases(repository, base.id, head.id) : [];
  return base && parting && parting !== head.id
    ? `this branch is ahead of ${base.name}: use \`branch\``
    : "recap the last commit with `commit`";
}
