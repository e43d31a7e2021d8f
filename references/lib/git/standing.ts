/** Where a folder's repository stands, in two git calls. */
import { storedPath } from "../recap/paths.ts";
import type { Commit } from "../recap/types.ts";
import { listCommits } from "./commits.ts";
import { askIfRepository } from "./repository.ts";
import { nulFields, type Place } from "./run_git.ts";

export interface Standing {
  readonly branch: string;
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
  "--no-ahead-behind",
  "--no-renames",
  "--untracked-files=normal",
  "--ignore-submodules=dirty",
];

/**
 * Gives nothing outside a repository.
 *
 * @param isTop If not, only what lies below the folder is looked at.
 */
export async function readStanding(place: Place, isTop: boolean): Promise<Standing | undefined> {
  const scope = isTop ? [] : ["."];
  const result = await askIfRepository(place, [...STATUS, "--", ...scope]);
  if ("cause" in result) return undefined;

  const [header = "", ...entries] = nulFields(result.bytes);
  const [lastCommit] = await listCommits(
    place,
    ["--max-count=1", "--ignore-missing", "HEAD"],
    scope,
  );
  return {
    branch: storedPath(header.replace(/^## (?:No commits yet on )?|\.\.\..*/g, "")),
    lastCommit,
    dirty: entries.map((entry) => storedPath(entry.slice("XY ".length))),
  };
}
