/** Ways to let git read the index without writing to the repository. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { remember } from "../base/caching.ts";
import { exists } from "../input/read_input.ts";
import { lineInput, nulFields, nulInput, type Place, runGit } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";

export type Indexed = Place & { readonly indexFile: string };

/** Runs `work` where git can read the index. Only a sparse one needs a copy for that. */
export function withIndex<T>(repository: Indexed, work: (place: Place) => Promise<T>): Promise<T> {
  return isSparseIndex(repository.indexFile)
    ? withScratchIndex(repository, [], work)
    : work({ ...repository, config: [...repository.config ?? [], KEEP_INDEX_FULL] });
}

/**
 * Runs `work` where git sees a private copy of the index. Diffing the working tree rewrites the
 * index when a file was merely touched, and the ways to forbid that report false rows.
 *
 * @param entries What to add to the copy, as `update-index --index-info` takes it.
 */
export async function withScratchIndex<T>(
  repository: Indexed,
  entries: readonly string[],
  work: (place: Place) => Promise<T>,
): Promise<T> {
  using scratch = scratchFolder();
  const index = join(scratch.path, "index");
  const config = [...scratch.config, KEEP_INDEX_FULL];
  const place = { cwd: repository.cwd, env: { ...repository.env, GIT_INDEX_FILE: index }, config };
  await copyIndex(repository, index);
  if (entries.length > 0) {
    await runGit(place, ["update-index", "-z", "--index-info"], { stdin: nulInput(entries) });
  }
  // Finding the copy locked, git skips the refresh that it would write.
  await Deno.writeTextFile(`${index}.lock`, "");
  return await work(place);
}

async function copyIndex(repository: Indexed, to: string): Promise<void> {
  const from = repository.indexFile;
  try {
    const { mtime } = await Deno.stat(from);
    if (isSparseIndex(from)) {
      await Deno.writeFile(
        to,
        await remember(expansions, repository, () => expand(repository)),
      );
    } else await Deno.copyFile(from, to);
    // Git rereads files as new as the index. A newer copy would hide an edit made in that tick.
    if (mtime) await Deno.utime(to, mtime, mtime);
  } catch (error) {
    // A new repository has no index.
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

/** What `git ls-files -z` prints, as raw strings. */
export async function listIndex(repository: Indexed, ...args: string[]): Promise<string[]> {
  const list = (place: Place) => runGit(place, ["ls-files", "-z", ...args]);
  return nulFields((await withIndex(repository, list)).bytes);
}

/**
 * A sparse index names a folder outside the checkout by its tree. Whenever git expands or collapses
 * one, it writes trees to the object store, or touches those that are there, alternates included.
 */
const KEEP_INDEX_FULL = "index.sparse=false";

/** The empty extension that marks a sparse index. Only a checksum and a short one follow. */
const MARK = "sdir\0\0\0\0";
const TAIL_BYTES = 128;

function isSparseIndex(indexFile: string): boolean {
  if (!exists(indexFile)) return false;
  using file = Deno.openSync(indexFile);
  const tail = Buffer.alloc(Math.min(TAIL_BYTES, file.statSync().size));
  file.seekSync(-tail.length, Deno.SeekMode.End);
  file.readSync(tail);
  return tail.includes(MARK);
}

const expansions = new WeakMap<Indexed, Promise<Uint8Array>>();

/** An index with an entry for every file, made beside copies of the trees and not the real store. */
async function expand(repository: Indexed): Promise<Uint8Array> {
  const { cwd, indexFile } = repository;
  using scratch = scratchFolder();
  const [index, objects] = [join(scratch.path, "index"), join(scratch.path, "objects")];
  await Deno.copyFile(indexFile, index);
  await Deno.mkdir(join(objects, "pack"), { recursive: true });
  const env = {
    ...repository.env,
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: objects,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: "",
  };
  // Without the first of these, a stray file outside the checkout sets off an expansion.
  const config = ["sparse.expectFilesOutsideOfPatterns=true", ...scratch.config];
  const apart = { cwd, env, config };

  const listing = await runGit(apart, ["ls-files", "-z", "--stage", "--sparse"], {
    refusals: [/unknown option/],
  });
  // Before 2.35, git cannot list the trees, and must be left to expand the index its own way.
  if (listing.code !== 0) return await Deno.readFile(index);
  const trees = nulFields(listing.bytes).flatMap((entry) => /^040000 (\w+)/.exec(entry)?.[1] ?? []);
  const packing = ["pack-objects", "--stdout", "--revs", "--filter=blob:none"];
  const pack = await runGit(repository, packing, { stdin: lineInput(trees) });
  await runGit(apart, ["index-pack", "--stdin"], { stdin: pack.bytes });
  const expanding = { ...apart, config: [...config, KEEP_INDEX_FULL] };
  await runGit(expanding, ["update-index", "--force-write-index"]);
  return await Deno.readFile(index);
}
