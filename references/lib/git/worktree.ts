/** The index and the working tree, read without writing: what is untracked, edited or unfinished. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { remember } from "../base/collections.ts";
import { storedPath } from "../base/paths.ts";
import { exists } from "../input/read_input.ts";
import type { Repository } from "./repository.ts";
import type { CallOptions, GitPlace, GitResult } from "./run_git.ts";
import { gitLines, nulFields, nulInput, runGit, scratchFolder } from "./run_git.ts";

/** What is neither in the index nor ignored. `files` are raw names, and the rest stored paths. */
export async function listUntracked(repository: Repository, paths: readonly string[]) {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths];
  const { bytes, stderr } = await runOnIndex(repository, args);
  const names = nulFields(bytes);
  return {
    files: names.filter((name) => !name.endsWith("/")),
    repositories: names.filter((name) => name.endsWith("/")).map(storedPath),
    // Git passes over a closed folder with a warning, and succeeds.
    closedFolders: stderr.match(/(?<=could not open directory ').*(?=')/g) ?? [],
  };
}

/** Unlike `git diff`, `git status` obeys `GIT_OPTIONAL_LOCKS` and leaves the index alone. */
export async function readStatus(place: Indexed, ...args: string[]): Promise<string[]> {
  using scratch = scratchFolder();
  const status = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"];
  const { bytes } = await runOnIndex(place, [...status, ...args], { config: scratch.config });
  return nulFields(bytes);
}

/** How many files are staged, edited or untracked. */
export async function countUncommitted(repository: Repository, paths: string[]): Promise<number> {
  if (!repository.hasWorktree) return 0;
  const untracked = repository.hidesUntracked ? "-uno" : "-uall";
  const entries = await readStatus(repository, untracked, "--", ...paths);
  // What ends in a slash is a nested repository.
  const names = entries.map((entry) => entry.slice("XY ".length));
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

/** What git has begun in this working tree, and is waiting to finish. */
export async function operationsInProgress(repository: Pick<Repository, "cwd" | "gitFolder">) {
  // One listing costs less than asking for each name that is not there, and a roster has many.
  const listed = Array.from(Deno.readDirSync(repository.gitFolder), ({ name }) => name);
  const has = (trace: string): boolean =>
    listed.some((name) => trace.startsWith(name)) && exists(join(repository.gitFolder, trace));
  const heads = TRACES.flatMap(([, trace]) => trace.endsWith("_HEAD") ? `${trace} ${trace}` : []);
  const refs = has("reftable")
    ? await gitLines(repository, ["cat-file", "--batch-check=%(rest)"], { stdin: heads })
    : [];
  const found = TRACES.flatMap(([name, trace]) => has(trace) || refs.includes(trace) ? name : []);
  // Between two of its commits, a series leaves only its list of steps.
  if (has("sequencer/todo")) {
    const todo = Deno.readTextFileSync(join(repository.gitFolder, "sequencer/todo"));
    found.push(todo.startsWith("revert") ? "revert" : "cherry-pick");
  }
  return [...new Set(found)];
}

type Indexed = GitPlace & Pick<Repository, "indexFile">;

/**
 * Runs a git that reads the index, and keeps it from writing there. A sparse index needs a private
 * copy. So does a diff of the working tree, which rewrites the index when a file was merely touched:
 * the ways to forbid that report false rows.
 *
 * @param entries Asks for a copy, with these added, as `update-index --index-info` takes them.
 */
export async function runOnIndex(
  repository: Indexed,
  args: readonly string[],
  options?: CallOptions,
  entries?: readonly string[],
): Promise<GitResult> {
  if (!entries && !isSparse(repository.indexFile)) return await runGit(repository, args, options);
  using scratch = scratchFolder();
  const index = join(scratch.path, "index");
  const env = { ...repository.env, GIT_INDEX_FILE: index };
  const place = { cwd: repository.cwd, env, config: scratch.config };
  // A new repository has no index.
  if (exists(repository.indexFile)) {
    const { mtime } = await Deno.stat(repository.indexFile);
    if (isSparse(repository.indexFile)) {
      await Deno.writeFile(index, await remember(expansions, repository, () => expand(repository)));
    } else await Deno.copyFile(repository.indexFile, index);
    // Git rereads files as new as the index. A newer copy would hide an edit made in that tick.
    if (mtime) await Deno.utime(index, mtime, mtime);
  }
  if (entries?.length) {
    await runGit(place, ["update-index", "-z", "--index-info"], { stdin: nulInput(entries) });
  }
  // Finding the copy locked, git skips the refresh that it would write.
  await Deno.writeTextFile(`${index}.lock`, "");
  return await runGit(place, args, options);
}

/** What `git ls-files -z` prints, as raw strings. */
export async function listIndex(repository: Repository, ...args: string[]): Promise<string[]> {
  return nulFields((await runOnIndex(repository, ["ls-files", "-z", ...args])).bytes);
}

/** The empty extension that marks a sparse index. Only a checksum and a short one follow. */
const SPARSE = { mark: "sdir\0\0\0\0", withinLast: 128 };

function isSparse(indexFile: string): boolean {
  if (!exists(indexFile)) return false;
  using file = Deno.openSync(indexFile);
  const tail = Buffer.alloc(Math.min(SPARSE.withinLast, file.statSync().size));
  file.seekSync(-tail.length, Deno.SeekMode.End);
  file.readSync(tail);
  return tail.includes(SPARSE.mark);
}

const expansions = new WeakMap<Indexed, Promise<Uint8Array>>();

/**
 * A sparse index, with an entry for every file in place of each folder's tree. As git expands one it
 * writes trees, and touches those that it has, in an alternate store too. So git gets only copies.
 */
async function expand(repository: Indexed): Promise<Uint8Array> {
  using scratch = scratchFolder();
  const index = join(scratch.path, "index");
  await Deno.copyFile(repository.indexFile, index);
  const store = { GIT_OBJECT_DIRECTORY: scratch.path, GIT_ALTERNATE_OBJECT_DIRECTORIES: "" };
  const env = { ...repository.env, ...store, GIT_INDEX_FILE: index };
  const apart = { cwd: repository.cwd, env, config: scratch.config };
  // Without the second of these, a stray file outside the checkout sets off an expansion.
  const config = ["index.sparse=true", "sparse.expectFilesOutsideOfPatterns=true"];
  const listing = ["ls-files", "--stage", "--sparse", ":/"];
  const entries = await gitLines({ ...apart, config }, listing, { refusals: [/unknown option/] });
  // Before 2.35, git cannot list the trees, and must be left to expand the index its own way.
  if (entries.length === 0) return await Deno.readFile(index);

  const trees = entries.flatMap((entry) => /^040000 (\w+)/.exec(entry)?.[1] ?? []);
  const packing = ["pack-objects", "--stdout", "--revs", "--filter=blob:none"];
  const pack = await runGit(repository, packing, { stdin: trees });
  await runGit(apart, ["index-pack", "--stdin"], { stdin: pack.bytes });
  await runGit(apart, ["update-index", "--force-write-index"]);
  return await Deno.readFile(index);
}
