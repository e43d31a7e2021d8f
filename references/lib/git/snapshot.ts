/** The files of one side of a range: a commit, the index or the working tree. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { RecapError } from "../base/errors.ts";
import { storedPath } from "../base/paths.ts";
import { isUncommitted } from "../recap/ends.ts";
import type { Repository } from "./repository.ts";
import { nulFields, runGit } from "./run_git.ts";
import { listIndex } from "./scratch_index.ts";

/** Hand-written source is far smaller. A larger file is passed over without being held. */
const LARGEST_SOURCE = 2 * 1024 * 1024;

export interface Snapshot {
  /** Regular files, by stored path. Symlinks and submodules are not among them. */
  readonly paths: ReadonlySet<string>;
  /** Hands over each file's text in turn, and keeps none. A file that is too large is left out. */
  read(paths: Iterable<string>, take: (path: string, text: string) => void): Promise<void>;
}

/** A path to its blob's id, or to null where the disk has the content. */
type Sources = Map<string, string | null>;

/** @param side A commit or tree id, `index` or `worktree`. */
export async function openSnapshot(repository: Repository, side: string): Promise<Snapshot> {
  const sources = await listFiles(repository, side);
  return {
    paths: new Set(sources.keys()),
    async read(paths, take) {
      const blobs: [path: string, id: string][] = [];
      for (const path of paths) {
        const id = sources.get(path);
        if (id) blobs.push([path, id]);
        const text = id === null ? readFromDisk(join(repository.cwd, path)) : undefined;
        if (text !== undefined) take(path, text);
      }
      if (blobs.length > 0) await readBlobs(repository, blobs, take);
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

function readFromDisk(file: string): string | undefined {
  try {
    const { isFile, size } = Deno.lstatSync(file);
    return isFile && size <= LARGEST_SOURCE ? decoder.decode(Deno.readFileSync(file)) : undefined;
  } catch {
    // The caller names the files that it was not handed.
    return undefined;
  }
}

/** `cat-file --batch` answers each id with `ID blob SIZE`, a newline, the bytes and a newline. */
async function readBlobs(
  repository: Repository,
  blobs: readonly (readonly [path: string, id: string])[],
  take: (path: string, text: string) => void,
): Promise<void> {
  let [at, header] = [0, ""];
  let body: { left: number; parts?: Buffer[] } | undefined;

  const consume = (chunk: Buffer): void => {
    while (chunk.length > 0) {
      if (!body) {
        const end = chunk.indexOf("\n");
        header += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
        if (end < 0) return;
        const size = Number(header.split(" ")[2]);
        if (Number.isNaN(size)) throw missing(blobs[at]?.[0]);
        body = { left: size + 1, parts: size <= LARGEST_SOURCE ? [] : undefined };
        [header, chunk] = ["", chunk.subarray(end + 1)];
      }
      const part = chunk.subarray(0, body.left);
      body.parts?.push(part);
      body.left -= part.length;
      chunk = chunk.subarray(part.length);
      if (body.left > 0) return;
      const [path = ""] = blobs[at++] ?? [];
      if (body.parts) take(path, decoder.decode(Buffer.concat(body.parts).subarray(0, -1)));
      body = undefined;
    }
  };

  await runGit(repository, ["cat-file", "--batch", "--buffer"], {
    stdin: Buffer.from(blobs.map(([, id]) => `${id}\n`).join("")),
    onOutput: consume,
  });
}

function missing(path = "a file"): RecapError {
  return new RecapError(`this clone lacks the content of ${path}; fetch it, or drop --blast`);
}
