/** Where folders' repositories stand: the branch, the last commit and what is uncommitted. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asValue, RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { isFolder } from "../input/read_input.ts";
import type { Commit } from "../recap/types.ts";
import { countCommits, countUnpushed, headCommits, listCommits } from "./commits.ts";
import { nearestBase } from "./default_base.ts";
import { readReflog, type ReflogEntry, shortRef } from "./reflog.ts";
import { askIfRepository, type Indexed, type Repository, requireRepository } from "./repository.ts";
import { findCommit } from "./revisions.ts";
import { gitLines, nulFields, type Place } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { withIndex } from "./scratch_index.ts";
import {
  branchLeft,
  hidesUntracked,
  type Operation,
  operationsInProgress,
  STATUS,
} from "./worktree.ts";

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

const STANDING = [...STATUS, "--branch", "--ahead-behind", "--untracked-files=normal"];

const LAST_COMMIT = ["--max-count=1", "--ignore-missing", "HEAD"];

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
      const place = { cwd, config: scratch.config, indexFile: join(cwd, ".git", "index") };
      const status = await readStatus(place, ["--", ...scopeOf(cwd)]).catch(asValue);
      if (status) standings.set(cwd, status);
    }
  }
  const [heads] = await Promise.all([
    headCommits({ cwd: scratch.path }, tops),
    ...Array.from({ length: AT_ONCE }, readStatuses),
  ]);

  for (const [cwd, status] of standings) {
    if (status instanceof RecapError) continue;
    const head = heads.get(cwd);
    const last = head
      ? [head]
      : await listCommits({ cwd }, LAST_COMMIT, scopeOf(cwd)).catch(asValue);
    standings.set(cwd, last instanceof RecapError ? last : { ...status, lastCommit: last[0] });
  }
  return standings;
}

/** For a repository that its folder alone would not lead to. */
export async function standingOf(repository: Repository): Promise<Standing | undefined> {
  using scratch = scratchFolder();
  const options = await hidesUntracked(repository) ? ["--untracked-files=no"] : [];
  const status = await readStatus({ ...repository, config: scratch.config }, options);
  const [lastCommit] = await listCommits(repository, LAST_COMMIT);
  return status && { ...status, lastCommit };
}

/** Git is asked only where it must be, since a roster has many. */
async function worktreeOf(place: Place | Repository): Promise<Place & { gitFolder: string }> {
  if ("gitFolder" in place) return place;
  const gitFolder = join(place.cwd, ".git");
  return isFolder(gitFolder) ? { ...place, gitFolder } : await requireRepository(place.cwd);
}

async function readStatus(place: Indexed, more: readonly string[]): Promise<Standing | undefined> {
  const result = await withIndex(place, (place) => askIfRepository(place, [...STANDING, ...more]));
  if ("cause" in result) return undefined;
  const [header = "", ...entries] = nulFields(result.bytes);
  const [, branch = "", name, gap = ""] =
    /^## (?:No commits yet on )?(.*?)(?:\.\.\.(\S+)(?: \[(.*)\])?)?$/.exec(header) ?? [];
  const count = (way: string): number => Number(new RegExp(`${way} (\\d+)`).exec(gap)?.[1] ?? 0);
  const worktree = await worktreeOf(place);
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

/** What `git status` does not mention: stashes, commits that no remote has, and a base gone ahead. */

export interface LooseEnds {
  /** Newest first. */
  readonly stashes: readonly ReflogEntry[];
  /** On the current branch. With no remote there are none. */
  readonly unpushed: number;
  /** Other local branches with commits that are neither here nor on a remote, the latest first. */
  readonly branches: readonly {
    readonly name: string;
    readonly count: number;
    readonly tip: Commit;
  }[];
  /** How many more such branches there are. */
  readonly more: number;
  readonly hasRemote: boolean;
  /** The branch that this one goes back to, and how many of its commits are not here. */
  readonly base?: { readonly name: string; readonly behind: number };
}

const MOST_BRANCHES = 5;

export async function looseEnds(place: Repository): Promise<LooseEnds> {
  const elsewhere = ["--ignore-missing", "--not", "--remotes", "HEAD"];
  const [stashes, refs, stray, unpushed, base] = await Promise.all([
    readReflog(place, "refs/stash"),
    gitLines(place, [
      "for-each-ref",
      "--sort=-committerdate",
      "--format=%(objectname) %(refname)",
      "refs/heads",
      "refs/remotes",
    ]),
    gitLines(place, ["rev-list", "--branches", ...elsewhere, "--"]),
    countUnpushed(place),
    baseOf(place),
  ]);
  const isStray = new Set(stray);
  const tips = refs.map((line) => line.split(" ")).filter(([id = ""]) => isStray.has(id));
  const branches = await Promise.all(
    tips.slice(0, MOST_BRANCHES).map(async ([id = "", ref = ""]) => {
      const [count, tips] = await Promise.all([
        countCommits(place, [id, ...elsewhere]),
        listCommits(place, ["--max-count=1", id]),
      ]);
      return tips.map((tip) => ({ name: shortRef(ref), count, tip }));
    }),
  );
  const hasRemote = refs.some((line) => line.includes(" refs/remotes/"));
  return {
    stashes,
    unpushed: hasRemote ? unpushed : 0,
    branches: branches.flat(),
    more: tips.length - branches.length,
    hasRemote,
    base,
  };
}

async function baseOf(repository: Repository): Promise<LooseEnds["base"]> {
  const head = await findCommit(repository, "HEAD");
  const base = head && await nearestBase(repository, { head: head.id });
  return base && { name: base.name, behind: await countCommits(repository, [base.id, "^HEAD"]) };
}
