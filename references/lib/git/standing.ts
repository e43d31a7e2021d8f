/** Where a folder's repository stands: the branch, the last commit and whatever is unfinished. */
import { join } from "node:path";
import { storedPath } from "../base/paths.ts";
import { exists, isFolder } from "../input/read_input.ts";
import type { Commit } from "../recap/types.ts";
import { listCommits, type Resolved, revList, withoutOwnSecrets } from "./commits.ts";
import { type Repository, requireRepository, shortRef } from "./repository.ts";
import { gitLines } from "./run_git.ts";
import { operationsInProgress, readStatus } from "./worktree.ts";

export type Standing = Awaited<ReturnType<typeof readStanding>>;

const NEWEST = ["-1", "--ignore-missing", "HEAD"];

/** The files in which a rebase or a bisection notes the branch that it will come back to. */
const BRANCH_LEFT = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];

/**
 * Below the top of a repository, only what lies in the folder is looked at.
 *
 * @param located The folder's repository, where the folder alone would not lead to it.
 * @param head The last commit, where that is known already.
 */
export async function readStanding(cwd: string, located?: Repository, head?: Commit) {
  // Git is asked for its folder only where it must be, since a roster has many.
  const gitFolder = join(cwd, ".git");
  const found = located ??
    (isFolder(gitFolder) ? { cwd, gitFolder } : await requireRepository(cwd));
  const place = located ?? { cwd, indexFile: join(found.gitFolder, "index") };
  const paths = located || exists(gitFolder) ? [] : ["."];
  const options = ["--branch", "--ahead-behind", located?.hidesUntracked ? "-uno" : "-unormal"];
  const [header = "", ...entries] = await readStatus(place, ...options, "--", ...paths);
  const [lastCommit] =
    await (head ? withoutOwnSecrets(place, [head]) : listCommits(place, NEWEST, paths));
  const [, branch = "", upstream, gap = ""] =
    /^## (?:No commits yet on )?(.*?)(?:\.\.\.(\S+)(?: \[(.*)\])?)?$/.exec(header) ?? [];
  const operations = await operationsInProgress(found);
  const left = operations.length > 0 &&
    BRANCH_LEFT.map((name) => join(found.gitFolder, name)).find(exists);
  return {
    branch: left ? shortRef(Deno.readTextFileSync(left).trim()) : storedPath(branch),
    /** The upstream's name, and the gap to it as of the last fetch. */
    upstream: upstream && storedPath(upstream),
    ahead: Number(/ahead (\d+)/.exec(gap)?.[1] ?? 0),
    behind: Number(/behind (\d+)/.exec(gap)?.[1] ?? 0),
    isGone: gap === "gone",
    operations,
    lastCommit,
    conflicts: entries.filter((entry) => /^(?:.?U|AA|DD)/.test(entry)).length,
    /** Files with uncommitted changes, untracked ones included. */
    dirty: entries.map((entry) => storedPath(entry.slice("XY ".length))),
  };
}

/** Selects, from the revisions that follow, the commits that are neither here nor on a remote. */
export const STRAY = ["--ignore-missing", "--not", "--remotes", "HEAD", "--not"];

/** The local branches with stray commits, the latest first. */
export async function strayBranches(repository: Repository): Promise<Resolved[]> {
  const stray = new Set(await revList(repository, ...STRAY, "--branches"));
  const listing = ["for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname)"];
  return (await gitLines(repository, [...listing, "refs/heads"])).flatMap((line) => {
    const [id = "", ref = ""] = line.split(" ");
    return stray.has(id) ? { name: shortRef(ref), id } : [];
  });
}
