/** Where folders' repositories stand: the branch, the last commit and whatever is unfinished. */
import { join } from "node:path";
import { asValue, RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { exists, isFolder } from "../input/read_input.ts";
import type { Commit } from "../recap/types.ts";
import { nearestBase, readReflog, type ReflogEntry, shortRef } from "./branches.ts";
import { headCommits, listCommits } from "./commits.ts";
import { askIfRepository, type Repository, requireRepository } from "./repository.ts";
import { countCommits, findCommit, revList } from "./revisions.ts";
import { gitLines, nulFields } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { withIndex } from "./scratch_index.ts";
import { type Operation, operationsInProgress, STATUS } from "./worktree.ts";

export interface Standing {
  readonly branch: string;
  /** The upstream's name, and the gap to it as of the last fetch. */
  readonly upstream?: string;
  readonly ahead: number;
  readonly behind: number;
  readonly isGone: boolean;
  readonly operations: readonly Operation[];
  readonly conflicts: number;
  readonly lastCommit?: Commit;
  /** Files with uncommitted changes, untracked ones included. */
  readonly dirty: readonly string[];
}

/** What `git status` does not mention. */
export interface LooseEnds {
  /** Newest first. */
  readonly stashes: readonly ReflogEntry[];
  /** On the current branch. With no remote there are none. */
  readonly unpushed: number;
  /** Other local branches with commits that are neither here nor on a remote, the latest first. */
  readonly branches: readonly { name: string; count: number; tip: Commit }[];
  /** How many more such branches there are. */
  readonly more: number;
  readonly hasRemote: boolean;
  /** The branch that this one goes back to, and how many of its commits are not here. */
  readonly base?: { readonly name: string; readonly behind: number };
}

/** Enough gits to keep the cores busy, and few enough for any limit on open files. */
const AT_ONCE = 8;
const MOST_BRANCHES = 5;

/** The files in which a rebase or a bisection notes the branch that it will come back to. */
const BRANCH_LEFT = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];

/**
 * Each folder's standing, or git's complaint about it. A folder in no repository has neither.
 *
 * @param located The repository of the only folder, where that alone would not lead to it.
 */
export async function readStandings(
  folders: readonly string[],
  located?: Repository,
): Promise<Map<string, Standing | RecapError | undefined>> {
  using scratch = scratchFolder();
  const tops = located ? [] : folders.filter((folder) => exists(join(folder, ".git")));
  // Below the top of a repository, only what lies in the folder is looked at.
  const scopeOf = (folder: string): string[] => located || tops.includes(folder) ? [] : ["."];

  const standings = new Map<string, Standing | RecapError | undefined>();
  const queue = folders.values();
  async function readStatuses(): Promise<void> {
    for (const cwd of queue) {
      const gitFolder = join(cwd, ".git");
      const place = { cwd, gitFolder, indexFile: join(gitFolder, "index"), ...located };
      const status = readStatus({ ...place, config: scratch.config }, scopeOf(cwd));
      standings.set(cwd, await status.catch(asValue));
    }
  }
  const [heads] = await Promise.all([
    headCommits({ cwd: scratch.path }, tops),
    ...Array.from({ length: AT_ONCE }, readStatuses),
  ]);

  for (const [cwd, status] of standings) {
    if (!status || status instanceof RecapError) continue;
    const newest = ["--max-count=1", "--ignore-missing", "HEAD"];
    const last = heads.has(cwd)
      ? [heads.get(cwd)]
      : await listCommits(located ?? { cwd }, newest, scopeOf(cwd)).catch(asValue);
    standings.set(cwd, last instanceof RecapError ? last : { ...status, lastCommit: last[0] });
  }
  return standings;
}

async function readStatus(
  place: Pick<Repository, "cwd" | "gitFolder" | "indexFile"> & Partial<Repository>,
  paths: readonly string[],
): Promise<Standing | undefined> {
  const untracked = place.hidesUntracked ? "-uno" : "-unormal";
  const args = [...STATUS, "--branch", "--ahead-behind", untracked, "--", ...paths];
  const result = await withIndex(place, (place) => askIfRepository(place, args));
  if ("cause" in result) return undefined;
  const [header = "", ...entries] = nulFields(result.bytes);
  const [, branch = "", upstream, gap = ""] =
    /^## (?:No commits yet on )?(.*?)(?:\.\.\.(\S+)(?: \[(.*)\])?)?$/.exec(header) ?? [];
  // Git is asked for its folder only where it must be, since a roster has many.
  const worktree = isFolder(place.gitFolder) ? place : await requireRepository(place.cwd);
  const operations = await operationsInProgress(worktree);
  const left = operations.length > 0 &&
    BRANCH_LEFT.map((name) => join(worktree.gitFolder, name)).find(exists);
  return {
    branch: left ? shortRef(Deno.readTextFileSync(left).trim()) : storedPath(branch),
    upstream: upstream && storedPath(upstream),
    ahead: Number(/ahead (\d+)/.exec(gap)?.[1] ?? 0),
    behind: Number(/behind (\d+)/.exec(gap)?.[1] ?? 0),
    isGone: gap === "gone",
    operations,
    conflicts: entries.filter((entry) => /^(?:.?U|AA|DD)/.test(entry)).length,
    dirty: entries.map((entry) => storedPath(entry.slice("XY ".length))),
  };
}

/** The commits of HEAD that no remote branch has. */
export function countUnpushed(repository: Repository): Promise<number> {
  return countCommits(repository, "--ignore-missing", "HEAD", "--not", "--remotes");
}

export async function looseEnds(repository: Repository): Promise<LooseEnds> {
  const elsewhere = ["--ignore-missing", "--not", "--remotes", "HEAD"];
  const listing = ["for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname)"];
  const [stashes, refs, stray, unpushed, base] = await Promise.all([
    readReflog(repository, "refs/stash"),
    gitLines(repository, [...listing, "refs/heads", "refs/remotes"]),
    revList(repository, "--branches", ...elsewhere).then((ids) => new Set(ids)),
    countUnpushed(repository),
    findCommit(repository, "HEAD").then((head) => head && nearestBase(repository, head.id)),
  ]);
  const tips = refs.map((line) => line.split(" ")).filter(([id = ""]) => stray.has(id));
  const branches = await Promise.all(
    tips.slice(0, MOST_BRANCHES).map(async ([id = "", ref = ""]) => {
      const count = await countCommits(repository, id, ...elsewhere);
      const tips = await listCommits(repository, ["--max-count=1", id]);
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
    base: base && { name: base.name, behind: await countCommits(repository, base.id, "^HEAD") },
  };
}
