import { Buffer } from "node:buffer";
import { join } from "node:path";
import { storedPath } from "../base/paths.ts";
import { exists } from "../input/read_input.ts";
import { shortRef } from "./reflog.ts";
import { isLocatedByVariables, type Repository } from "./repository.ts";
import { gitLines, nulFields, readSettings, runGit } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { withIndex } from "./scratch_index.ts";

/** What lies in the working tree, and is neither in the index nor ignored. */
export interface Untracked {
  /** Raw names. */
  readonly files: readonly string[];
  /** These two are stored paths. */
  readonly repositories: readonly string[];
  readonly closedFolders: readonly string[];
}

export const NONE_UNTRACKED: Untracked = { files: [], repositories: [], closedFolders: [] };

export async function listUntracked(
  repository: Repository,
  paths: readonly string[] = [],
): Promise<Untracked> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths];
  const { bytes, stderr } = await withIndex(repository, (place) => runGit(place, args));
  const names = nulFields(bytes);
  return {
    files: names.filter((name) => !name.endsWith("/")),
    repositories: names.filter((name) => name.endsWith("/")).map(storedPath),
    // Git passes over these with a warning, and succeeds.
    closedFolders: [...stderr.matchAll(/could not open directory '(.*)'/g)]
      .map(([, folder = ""]) => folder),
  };
}

/** The working tree of dotfiles is a whole home folder, and its owner has told git not to list it. */
export async function hidesUntracked(repository: Repository): Promise<boolean> {
  if (!isLocatedByVariables() || !repository.env?.GIT_WORK_TREE) return false;
  const [, value = ""] = (await readSettings(repository, /^status\.showuntrackedfiles$/)).at(-1) ??
    [];
  return /^(?:no|false|off|0)$/i.test(value);
}

/** Unlike `git diff`, this obeys `GIT_OPTIONAL_LOCKS` and leaves the index alone. */
export const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"];

/** How many files are staged, edited or untracked. */
export async function countUncommitted(
  repository: Repository,
  paths: readonly string[],
): Promise<number> {
  if (!repository.hasWorktree) return 0;
  using scratch = scratchFolder();
  const untracked = `--untracked-files=${await hidesUntracked(repository) ? "no" : "all"}`;
  const { bytes } = await withIndex(
    repository,
    (place) =>
      runGit({ ...place, config: [...place.config ?? [], ...scratch.config] }, [
        ...STATUS,
        untracked,
        "--",
        ...paths,
      ]),
  );
  // What ends in a slash is a nested repository.
  const names = nulFields(bytes).map((entry) => entry.slice("XY ".length));
  return new Set(names.filter((name) => !name.endsWith("/"))).size;
}

type Worktree = Pick<Repository, "cwd" | "gitFolder">;

export type Operation = "rebase" | "git am" | "merge" | "cherry-pick" | "revert" | "bisect";

/** What each leaves in the git folder. Capitals ending in `_HEAD` are refs, and need not be files. */
const TRACES: readonly (readonly [Operation, string])[] = [
  ["rebase", "rebase-merge"],
  ["rebase", "rebase-apply/rebasing"],
  ["git am", "rebase-apply/applying"],
  ["merge", "MERGE_HEAD"],
  ["cherry-pick", "CHERRY_PICK_HEAD"],
  ["revert", "REVERT_HEAD"],
  ["bisect", "BISECT_LOG"],
];

/** What git has begun in this working tree, and is waiting to finish. */
export async function operationsInProgress(repository: Worktree): Promise<Operation[]> {
  // One listing costs less than asking for each name that is not there, and a roster has many.
  const listed = Array.from(Deno.readDirSync(repository.gitFolder), ({ name }) => name);
  const has = (trace: string): boolean =>
    listed.some((name) => trace.startsWith(name)) && exists(join(repository.gitFolder, trace));
  const refs = has("reftable") ? await storedRefs(repository) : [];
  const found = TRACES.filter(([, trace]) => has(trace) || refs.includes(trace));
  // Between two of its commits, a series leaves only its list of steps.
  if (has("sequencer/todo")) {
    const todo = Deno.readTextFileSync(join(repository.gitFolder, "sequencer/todo"));
    found.push([todo.startsWith("revert") ? "revert" : "cherry-pick", todo]);
  }
  return [...new Set(found.map(([operation]) => operation))];
}

/** The branch that a rebase or a bisection has left, and will come back to. */
export function branchLeft({ gitFolder }: Worktree): string | undefined {
  const file = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"].map((name) =>
    join(gitFolder, name)
  ).find(exists);
  return file && shortRef(Deno.readTextFileSync(file).trim());
}

async function storedRefs(repository: Worktree): Promise<string[]> {
  const refs = TRACES.map(([, trace]) => trace).filter((trace) => trace.endsWith("_HEAD"));
  const stdin = Buffer.from(refs.map((ref) => `${ref} ${ref}\n`).join(""));
  return await gitLines(repository, ["cat-file", "--batch-check=%(rest)"], { stdin });
}
