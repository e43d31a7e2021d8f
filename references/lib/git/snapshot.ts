/** The files of one side of a range: a commit, the index or the working tree. */
import { join } from "node:path";
import { storedPath } from "../base/paths.ts";
import { isUncommitted } from "../recap/ends.ts";
import { readBlobs } from "./blobs.ts";
import type { Repository } from "./repository.ts";
import { nulFields, runGit } from "./run_git.ts";
import { listIndex } from "./scratch_index.ts";

/** Hand-written source is far smaller. A larger file is passed over without being held. */
export const LARGEST_SOURCE = 2 * 1024 * 1024;

export interface Snapshot {
  /** Regular files, by stored path. Symlinks and submodules are not among them. */
  readonly paths: ReadonlySet<string>;
  /** Hands over each file's text in turn, and keeps none. A file that is too large is left out. */
  read(
    paths: Iterable<string>,
    take: (path: string, text: string) => void,
    most?: number,
  ): Promise<void>;
}

/** A path to its blob's id, or to null where the disk has the content. */
type Sources = Map<string, string | null>;

/** @param side A commit or tree id, `index` or `worktree`. */
export async function openSnapshot(repository: Repository, side: string): Promise<Snapshot> {
  const sources = await listFiles(repository, side);
  return {
    paths: new Set(sources.keys()),
    async read(paths, take, most = LARGEST_SOURCE) {
      const blobs: { path: string; id: string }[] = [];
      for (const path of paths) {
        const id = sources.get(path);
        if (id) blobs.push({ path, id });
        const text = id === null ? readFromDisk(join(repository.cwd, path), most) : undefined;
        if (text !== undefined) take(path, text);
      }
      await readBlobs(repository, blobs, most, ({ path }, { size, bytes }) => {
        if (size <= most) take(path, decoder.decode(bytes));
      });
    },
  };
}

async function listFiles(repository: Repository, side: string): Promise<Sources> {
  const onDisk = side === "worktree";
  const [entries, deleted, untracked] = await Promise.all([
    isUncommitted(side)
      ? listIndex(repository, "--stage", "-t")
      : runGit(repository, ["ls-tree", "-z", "-r", side]).then(({ bytes }) => nulFields(bytes)),
    onDisk ? listIndex(repository, "--deleted") : [],
    onDisk ? listIndex(repository, "--others", "--exclude-standard") : [],
  ]);

  const sources: Sources = new Map();
  for (const entry of entries) {
    const [, tag, id, name] = /^(?:(\S) )?100\d{3} (?:blob )?(\w+)[^\t]*\t(.*)$/s.exec(entry) ?? [];
    // A sparse checkout leaves the files tagged S off the disk.
    if (id && name) sources.set(storedPath(name), onDisk && tag !== "S" ? null : id);
  }
  for (const name of deleted) sources.delete(storedPath(name));
  for (const name of untracked) if (!name.endsWith("/")) sources.set(storedPath(name), null);
  return sources;
}

const decoder = new TextDecoder();

function readFromDisk(file: string, most: number): string | undefined {
  try {
    const { isFile, size } = Deno.lstatSync(file);
    return isFile && size <= most ? decoder.decode(Deno.readFileSync(file)) : undefined;
  } catch {
    // The caller names the files that it was not handed.
    return undefined;
  }
}
