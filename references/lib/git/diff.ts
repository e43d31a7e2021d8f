import type { Lacking } from "./missing.ts";
import type { Repository } from "./repository.ts";
import { nulFields, type Place, runGit } from "./run_git.ts";
import { withIndex, withScratchIndex } from "./scratch_index.ts";

/** A range as object ids, with what a reader should know about how they were chosen. */
export interface Ends {
  readonly base: string;
  /** A commit id, `worktree` or `index`. */
  readonly head: string;
  /** The branch that the base was taken from, where the range names one. */
  readonly baseName?: string;
  readonly notes: readonly string[];
  readonly advice?: readonly string[];
}

/** Each of these overrides a setting that would change the rows. */
const PINNED_OPTIONS = [
  "-M",
  "-l1000",
  "--diff-algorithm=myers",
  "--indent-heuristic",
  "-O/dev/null",
  "--no-relative",
  "--ignore-submodules=dirty",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
];

/** Two sides that git can diff. */
export interface Comparison extends Lacking {
  readonly repository: Repository;
  readonly ends: Ends;
  /** Under `--last-seen`, the base above is a tree that was made for the run, and these are real. */
  readonly since?: { readonly base: string; readonly lastSeen: string } & Partial<Disposable>;
  /** Pathspecs, relative to the top. Narrowing them further would change git's renames. */
  readonly paths: readonly string[];
  readonly countsUntracked?: boolean;
  /** Raw names of the untracked files to count. */
  readonly untracked: readonly string[];
}

/** Hands `run` the place and the arguments for a read-only `git diff` of the comparison. */
export function diff<T>(
  { repository, ends: { base, head }, paths, untracked }: Comparison,
  output: readonly string[],
  run: (place: Place, args: readonly string[]) => Promise<T>,
): Promise<T> {
  const sides = head === "worktree" ? [base] : head === "index" ? ["--cached", base] : [base, head];
  const args = ["diff", ...output, ...PINNED_OPTIONS, ...sides, "--", ...paths];
  return head === "worktree"
    ? withScratchIndex(repository, untracked, (place) => run(place, args))
    : withIndex(repository, (place) => run(place, args));
}

export async function countChanges(
  comparison: Comparison,
): Promise<number> {
  return nulFields((await diff(comparison, ["--name-only", "-z"], runGit)).bytes).length;
}
