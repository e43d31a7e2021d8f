/** Where folders' repositories stand: the branch, the last commit and what is uncommitted. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asValue, RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { isFolder } from "../input/stat.ts";
import type { Commit } from "../recap/types.ts";
import { headCommits, listCommits } from "./commits.ts";
import { branchLeft, type Operation, operationsInProgress } from "./operations.ts";
import { askIfRepository, requireRepository } from "./repository.ts";
import { nulFields, type Place } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { withIndex } from "./scratch_index.ts";

export interface Standing {
  readonly branch: string;
  /** As of the last fetch. */
  readonly upstream?: {
    readonly name: string;
    readonly ahead: number;
    readonly behind: number;
    readonly isGone: boolean;
  };
  readonly operations: readonly Operation[];
  readonly conflicts: number;
  readonly lastCommit?: Commit;
  /** Files with uncommitted changes, untracked ones included. */
  readonly dirty: readonly string[];
}

/** Unlike `git diff`, this obeys `GIT_OPTIONAL_LOCKS` and leaves the index alone. */
const STATUS = [
  "status",
  "--porcelain",
  "-z",
  "--branch",
  "--ahead-behind",
  "--no-renames",
  "--untracked-files=normal",
  "--ignore-submodules=dirty",
];

/** Enough to keep the cores busy, and few enough for any limit on open files. */
const AT_ONCE = 8;

/** Each folder's standing, or git's complaint about it. One in no repository is left out. */
export async function readStandings(
  folders: readonly string[],
): Promise<Map<string, Standing | RecapError>> {
  using scratch = scratchFolder();
  const tops = folders.filter((folder) => existsSync(join(folder, ".git")));
  // Below the top of a repository, only what lies in the folder is looked at.
  const scopeOf = (folder: string): string[] => tops.includes(folder) ? [] : ["."];

  const standings = new Map<string, Standing | RecapError>();
  const queue = folders.values();
  async function readStatuses(): Promise<void> {
    for (const cwd of queue) {
      const status = await readStatus({ cwd, config: scratch.config }, scopeOf(cwd)).catch(asValue);
      if (status) standings.set(cwd, status);
    }
  }
  const [heads] = await Promise.all([
    headCommits({ cwd: scratch.path }, tops),
    ...Array.from({ length: AT_ONCE }, readStatuses),
  ]);

  const selection = ["--max-count=1", "--ignore-missing", "HEAD"];
  for (const [cwd, status] of standings) {
    if (status instanceof RecapError) continue;
    const head = heads.get(cwd);
    const last = head ? [head] : await listCommits({ cwd }, selection, scopeOf(cwd)).catch(asValue);
    standings.set(cwd, last instanceof RecapError ? last : { ...status, lastCommit: last[0] });
  }
  return standings;
}

/** Git is asked only where it must be, since a roster has many. */
async function worktreeOf(cwd: string): Promise<{ cwd: string; gitFolder: string }> {
  return isFolder(join(cwd, ".git"))
    ? { cwd, gitFolder: join(cwd, ".git") }
    : await requireRepository(cwd);
}

async function readStatus(place: Place, scope: readonly string[]): Promise<Standing | undefined> {
  const indexed = { ...place, indexFile: join(place.cwd, ".git", "index") };
  const args = [...STATUS, "--", ...scope];
  const result = await withIndex(indexed, (place) => askIfRepository(place, args));
  if ("cause" in result) return undefined;
  const [header = "", ...entries] = nulFields(result.bytes);
  const [, branch = "", name, gap = ""] =
    /^## (?:No commits yet on )?(.*?)(?:\.\.\.(\S+)(?: \[(.*)\])?)?$/.exec(header) ?? [];
  const count = (way: string): number => Number(new RegExp(`${way} (\\d+)`).exec(gap)?.[1] ?? 0);
  const worktree = await worktreeOf(place.cwd);
  const operations = await operationsInProgress(worktree);
  return {
    branch: operations.length > 0 && branchLeft(worktree) || storedPath(branch),
    upstream: name
      ? {
        name: storedPath(name),
        ahead: count("ahead"),
        behind: count("behind"),
        isGone: gap === "gone",
      }
      : undefined,
    operations,
    conflicts: entries.filter((entry) => /^(?:.?U|AA|DD)/.test(entry)).length,
    dirty: entries.map((entry) => storedPath(entry.slice("XY ".length))),
  };
}
