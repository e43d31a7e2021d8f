/** What a working tree holds besides its edits: untracked files, and operations in progress. */
import { join } from "node:path";
import { storedPath } from "../base/paths.ts";
import { exists } from "../input/read_input.ts";
import type { Repository } from "./repository.ts";
import { gitLines, lineInput, nulFields, runGit } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";
import { withIndex } from "./scratch_index.ts";

/** What is neither in the index nor ignored. `files` are raw names, and the rest stored paths. */
export type Untracked = Readonly<Record<"files" | "repositories" | "closedFolders", string[]>>;

export const NONE_UNTRACKED: Untracked = { files: [], repositories: [], closedFolders: [] };

export async function listUntracked(
  repository: Repository,
  paths: readonly string[],
): Promise<Untracked> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths];
  const { bytes, stderr } = await withIndex(repository, (place) => runGit(place, args));
  const names = nulFields(bytes);
  return {
    files: names.filter((name) => !name.endsWith("/")),
    repositories: names.filter((name) => name.endsWith("/")).map(storedPath),
    // Git passes over a closed folder with a warning, and succeeds.
    closedFolders: stderr.match(/(?<=could not open directory ').*(?=')/g) ?? [],
  };
}

/** Unlike `git diff`, `git status` obeys `GIT_OPTIONAL_LOCKS` and leaves the index alone. */
export const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"];

/** How many files are staged, edited or untracked. */
export async function countUncommitted(
  repository: Repository,
  paths: readonly string[],
): Promise<number> {
  if (!repository.hasWorktree) return 0;
  using scratch = scratchFolder();
  const args = [...STATUS, repository.hidesUntracked ? "-uno" : "-uall", "--", ...paths];
  const guarded = { ...repository, config: scratch.config };
  const { bytes } = await withIndex(guarded, (place) => runGit(place, args));
  // What ends in a slash is a nested repository.
  const names = nulFields(bytes).map((entry) => entry.slice("XY ".length));
  return new Set(names.filter((name) => !name.endsWith("/"))).size;
}

/** What each operation leaves in the git folder. A `_HEAD` is a ref, and need not be a file. */
const TRACES = [
  ["rebase", "rebase-merge"],
  ["rebase", "rebase-apply/rebasing"],
  ["git am", "rebase-apply/applying"],
  ["merge", "MERGE_HEAD"],
  ["cherry-pick", "CHERRY_PICK_HEAD"],
  ["revert", "REVERT_HEAD"],
  ["bisect", "BISECT_LOG"],
] as const;

export type Operation = typeof TRACES[number][0];

/** What git has begun in this working tree, and is waiting to finish. */
export async function operationsInProgress(
  repository: Pick<Repository, "cwd" | "gitFolder">,
): Promise<Operation[]> {
  // One listing costs less than asking for each name that is not there, and a roster has many.
  const listed = Array.from(Deno.readDirSync(repository.gitFolder), ({ name }) => name);
  const has = (trace: string): boolean =>
    listed.some((name) => trace.startsWith(name)) && exists(join(repository.gitFolder, trace));
  const heads = TRACES.flatMap(([, trace]) => trace.endsWith("_HEAD") ? `${trace} ${trace}` : []);
  const refs = has("reftable")
    ? await gitLines(repository, ["cat-file", "--batch-check=%(rest)"], { stdin: lineInput(heads) })
    : [];
  const found = TRACES.flatMap(([name, trace]) => has(trace) || refs.includes(trace) ? name : []);
  // Between two of its commits, a series leaves only its list of steps.
  if (has("sequencer/todo")) {
    const todo = Deno.readTextFileSync(join(repository.gitFolder, "sequencer/todo"));
    found.push(todo.startsWith("revert") ? "revert" : "cherry-pick");
  }
  return [...new Set(found)];
}
