import { RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import type { FileChange, Status } from "../recap/types.ts";
import type { Lacking } from "./missing.ts";
import { emptyObject, type Repository } from "./repository.ts";
import type { CallOptions, GitResult } from "./run_git.ts";
import { runOnIndex } from "./worktree.ts";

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

/** Each option overrides a setting that would change the rows. */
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

/** What git printed for one file, as a raw string with no last line feed, or only its start. */
export interface Printed {
  readonly raw: string;
  readonly whole: boolean;
}

/** Two sides that git can diff. */
export interface Comparison extends Lacking {
  readonly repository: Repository;
  readonly ends: Ends;
  /** Under `--last-seen`, the base above is a tree that was made for the run, and these are real. */
  readonly since?: { readonly base: string; readonly lastSeen: string } & Partial<Disposable>;
  /** Pathspecs, relative to the top. Narrowing them further would change git's renames. */
  readonly paths: readonly string[];
  /** Raw names of the untracked files, where they are counted. */
  readonly untracked?: readonly string[];
  /** The patches, where they were read along with the rows. */
  printed?: (change: FileChange) => Printed;
}

/** A read-only `git diff` of the comparison. */
export function diff(
  { repository, ends: { base, head }, paths, untracked = [] }: Comparison,
  output: readonly string[],
  options?: CallOptions,
): Promise<GitResult> {
  const sides = head === "worktree" ? [base] : head === "index" ? ["--cached", base] : [base, head];
  const args = ["diff", ...output, ...PINNED_OPTIONS, ...sides, "--", ...paths];
  // Entered as empty files, the untracked ones are counted by git as it counts the rest.
  const empty = emptyObject(repository, "blob");
  const entries = untracked.map((name) => `100644 ${empty}\t${name}`);
  return runOnIndex(repository, args, options, head === "worktree" ? entries : undefined);
}

const STATUSES: Record<string, Status> = { A: "A", M: "M", D: "D", R: "R", T: "M", U: "M" };

/** Both modes, both ids, and a letter with a rename's score. */
const RAW = /^:(\d{6}) (\d{6}) (\w+) (\w+) ([A-Z]\d*)$/;
const NUMSTAT = /^(\d+|-)\t(\d+|-)\t(.*)$/s;

/**
 * Reads the fields of `git diff --raw --numstat -z`: every raw record, then every numstat record.
 * Names are taken by position, since one may look like a record.
 */
export function parseChanges(fields: readonly string[]): FileChange[] {
  let at = 0;
  const next = (): string => fields[at++] ?? unexpected("it stops in the middle of a record");

  const raws = new Map<string, readonly string[]>();
  while (fields[at]?.startsWith(":")) {
    const raw = RAW.exec(next()) ?? unexpected("a raw record is malformed");
    if (raw.at(-1)?.startsWith("R")) next();
    raws.set(next(), raw);
  }

  const changes: FileChange[] = [];
  while (at < fields.length) {
    const [, added, removed, name] = NUMSTAT.exec(next()) ?? unexpected("a count is malformed");
    const oldName = name ? undefined : next();
    const newName = name || next();
    const path = storedPath(newName);
    const [, oldMode = "", newMode = "", oldId = "", newId = "", code = ""] = raws.get(newName) ??
      unexpected(`${path} has counts but no status`);
    const binary = added === "-";
    changes.push({
      path,
      oldPath: oldName && storedPath(oldName),
      status: STATUSES[code.charAt(0)] ?? unexpected(`${path} has status ${code}`),
      added: binary ? 0 : Number(added),
      removed: binary ? 0 : Number(removed),
      binary,
      unmerged: code === "U",
      identical: code === "R100",
      oldMode,
      newMode,
      oldId,
      newId,
    });
    raws.delete(newName);
  }

  // Git leaves out the counts of a modified file whose content turns out to be the same.
  for (const [name, raw] of raws) {
    if (raw.at(-1) !== "M") unexpected(`${storedPath(name)} has a status but no counts`);
  }
  return changes;
}

function unexpected(what: string): never {
  throw new RecapError(`cannot read what git diff printed: ${what}`);
}
