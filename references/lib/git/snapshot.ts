/** The files of one side of a range: a commit, the index or the working tree. */
import type { Buffer } from "node:buffer";
import { join } from "node:path";
import { batched, once, remember } from "../base/caching.ts";
import { storedPath } from "../base/paths.ts";
import { isUncommitted } from "../recap/ends.ts";
import type { Comparison } from "./diff.ts";
import { MissingObjects } from "./missing.ts";
import type { Repository } from "./repository.ts";
import { gitLines, joined, lineInput, nulFields, type Place, runGit } from "./run_git.ts";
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

/** Every file that a change starts from, changed or not. Both reject with `MissingObjects`. */
export function baseFiles({ repository, ends }: Comparison): {
  basePaths(): Promise<ReadonlySet<string>>;
  baseText(path: string): Promise<string | undefined>;
} {
  const base = once(() => openSnapshot(repository, ends.base));
  const load = batched(async (paths: readonly string[]) => {
    const texts = new Map<string, string | MissingObjects>();
    await (await base()).read(paths, (path, text) => texts.set(path, text)).catch((error) => {
      if (!(error instanceof MissingObjects) || error.paths.length === 0) throw error;
      for (const path of error.paths) texts.set(path, new MissingObjects([path]));
    });
    return texts;
  });
  const asked = new Map<string, ReturnType<typeof load>>();
  return {
    basePaths: async () => (await base()).paths,
    async baseText(path) {
      const text = await remember(asked, path, () => load(path));
      if (text instanceof MissingObjects) throw text;
      return text;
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

const LINE_FEED = 10;

/** A file's size, and as many of its first bytes as were asked for. */
export interface Content {
  readonly size: number;
  readonly bytes: Buffer;
}

/**
 * Hands over each blob in turn, from one git process, and holds at most `most` bytes of it.
 * `cat-file --batch` answers each id with `ID blob SIZE`, a newline, the bytes and a newline.
 *
 * @throws {MissingObjects} Once it has handed over all that the clone has.
 */
export async function readBlobs<File extends { readonly path: string; readonly id: string }>(
  place: Place,
  files: readonly File[],
  most: number,
  take: (file: File, content: Content) => void,
): Promise<void> {
  let [at, header] = [0, ""];
  let body: { size: number; read: number; parts: Buffer[] } | undefined;

  const consume = (chunk: Buffer): void => {
    for (let from = 0, file; from < chunk.length && (file = files[at]);) {
      if (!body) {
        const end = chunk.indexOf(LINE_FEED, from);
        header += chunk.toString("latin1", from, end < 0 ? chunk.length : end);
        if (end < 0) return;
        body = { size: Number(header.split(" ")[2]), read: 0, parts: [] };
        if (Number.isNaN(body.size)) throw new MissingObjects([file.path]);
        [header, from] = ["", end + 1];
      }
      const { size, read, parts } = body;
      const length = Math.min(chunk.length - from, size + 1 - read);
      const wanted = Math.min(length, Math.min(size, most) - read);
      if (wanted > 0) parts.push(chunk.subarray(from, from + wanted));
      from += length;
      body.read += length;
      if (body.read <= size) return;
      take(file, { size, bytes: joined(parts) });
      [at, body] = [at + 1, undefined];
    }
  };

  if (files.length === 0) return;
  const stdin = lineInput(files.map(({ id }) => id));
  try {
    await runGit(place, ["cat-file", "--batch", "--buffer"], { stdin, onOutput: consume });
  } catch (error) {
    if (!(error instanceof MissingObjects)) throw error;
    // Git stops at the first that it lacks. With these options it passes over them.
    const listing = ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin"];
    const here = new Set((await gitLines(place, listing, { stdin })).map((line) => line.trim()));
    const missing = files.filter(({ id }) => !here.has(id));
    if (missing.length === 0) throw error;
    await readBlobs(place, files.slice(at).filter(({ id }) => here.has(id)), most, take);
    throw new MissingObjects(missing.map(({ path }) => path));
  }
}
