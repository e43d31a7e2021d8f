import { join } from "node:path";
import { emptyObject, type Repository } from "./repository.ts";
import { nulInput, type Place, runGit } from "./run_git.ts";
import { scratchFolder } from "./scratch_folder.ts";

/**
 * Runs `work` where git sees a private copy of the index. Diffing the working tree rewrites the
 * index when a file was merely touched, and the ways to forbid that report false rows.
 *
 * @param untracked Raw names to enter in the copy, so that git counts them as it does the rest.
 */
export async function withScratchIndex<T>(
  repository: Repository,
  untracked: readonly string[],
  work: (place: Place) => Promise<T>,
): Promise<T> {
  using scratch = scratchFolder();
  const index = join(scratch.path, "index");
  const place = { cwd: repository.cwd, env: { GIT_INDEX_FILE: index }, config: scratch.config };
  await copyIndex(repository.indexFile, index);
  if (untracked.length > 0) {
    const blob = await emptyObject(place, "blob");
    const stdin = nulInput(untracked.map((name) => `100644 ${blob}\t${name}`));
    await runGit(place, ["update-index", "-z", "--index-info"], { stdin });
  }
  // Finding the copy locked, git skips the refresh that it would write.
  await Deno.writeTextFile(`${index}.lock`, "");
  return await work(place);
}

async function copyIndex(from: string, to: string): Promise<void> {
  try {
    const { mtime } = await Deno.stat(from);
    await Deno.copyFile(from, to);
    // Git rereads files as new as the index. A newer copy would hide an edit made in that tick.
    if (mtime) await Deno.utime(to, mtime, mtime);
  } catch (error) {
    // A new repository has no index.
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
