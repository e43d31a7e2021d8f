/** Work that `git status` does not mention: stashes, and commits that no remote has. */
import type { Commit } from "../recap/types.ts";
import { countCommits, countUnpushed, listCommits } from "./commits.ts";
import { readReflog, type ReflogEntry, shortRef } from "./reflog.ts";
import { gitLines, type Place } from "./run_git.ts";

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
}

const MOST_BRANCHES = 5;

export async function looseEnds(place: Place): Promise<LooseEnds> {
  const elsewhere = ["--ignore-missing", "--not", "--remotes", "HEAD"];
  const [stashes, refs, stray, unpushed] = await Promise.all([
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
  };
}
