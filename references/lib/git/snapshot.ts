/** The files of one side of a range: a commit, the index or the working tree. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { batched, once, remember } from "../base/collections.ts";
import { storedPath } from "../base/paths.ts";
import { exists } from "../input/read_input.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Comparison } from "./diff.ts";
import { MissingObjects } from "./missing.ts";
import type { Repository } from "./repository.ts";
import { gitLines, type GitPlace, nulFields, runGit } from "./run_git.ts";
import { listIndex, listUntracked, runOnIndex } from "./worktree.ts";

/** Hand-written source is far smaller. A larger file is passed over without being held. */
export const LARGEST_SOURCE = 2 * 1024 * 1024;

const decoder = new TextDecoder();

/** Zero where no line ends. A `Buffer`'s own `indexOf` is slow in Deno. */
const firstLineLength = (bytes: Buffer): number => Uint8Array.prototype.indexOf.call(bytes, 10) + 1;

type TakeText = (path: string, text: string) => void;

export interface Snapshot {
  /** Regular files, by stored path. Symlinks and submodules are not among them. */
  readonly paths: ReadonlySet<string>;
  /** Hands over each file's text in turn, and keeps none. A file that is too large is left out. */
  read(paths: Iterable<string>, take: TakeText, most?: number): Promise<void>;
}

/** @param side A commit or tree id, `index` or `worktree`. */
export async function openSnapshot(repository: Repository, side: string): Promise<Snapshot> {
  const onDisk = side === "worktree";
  const [entries, deleted, untracked] = await Promise.all([
    isUncommitted(side)
      ? listIndex(repository, "--stage", "-t")
      : runGit(repository, ["ls-tree", "-z", "-r", side]).then(({ bytes }) => nulFields(bytes)),
    onDisk ? listIndex(repository, "--deleted") : [],
    onDisk ? listUntracked(repository, []).then(({ files }) => files) : [],
  ]);

  // A file has no id where the disk has its content.
  const ids = new Map<string, string | undefined>();
  for (const entry of entries) {
    const [, tag, id, name] = /^(?:(\S) )?100\d{3} (?:blob )?(\w+)[^\t]*\t(.*)$/s.exec(entry) ?? [];
    // A sparse checkout leaves the files tagged S off the disk.
    if (id && name) ids.set(storedPath(name), onDisk && tag !== "S" ? undefined : id);
  }
  for (const name of deleted) ids.delete(storedPath(name));
  for (const name of untracked) ids.set(storedPath(name), undefined);

  return {
    paths: new Set(ids.keys()),
    read(paths, take, most = LARGEST_SOURCE) {
      const files = [...paths].flatMap((path) => ids.has(path) ? { path, id: ids.get(path) } : []);
      return readFiles(repository, files, most, ({ path }, { size, bytes }) => {
        if (size === bytes.length) take(path, decoder.decode(bytes));
      });
    },
  };
}

/** Every file that a change starts from, changed or not. Both reject with `MissingObjects`. */
export function baseFiles({ repository, ends }: Comparison) {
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
    async baseText(path: string): Promise<string | undefined> {
      const text = await remember(asked, path, () => load(path));
      if (text instanceof MissingObjects) throw text;
      return text;
    },
  };
}

/** A file's size, and as many of its first bytes as were asked for. */
export interface Content {
  readonly size: number;
  readonly bytes: Buffer;
}

/**
 * Hands over each file in turn, and holds at most `most` bytes of it. A file with no id is on disk.
 * The rest come from one `cat-file --batch`, which answers `ID blob SIZE\nBYTES\n` for each.
 *
 * @throws {MissingObjects} Once it has handed over all that the clone has.
 */
export async function readFiles<File extends { readonly path: string; readonly id?: string }>(
  place: GitPlace,
  wanted: readonly File[],
  most: number,
  take: (file: File, content: Content) => void,
): Promise<void> {
  for (const file of wanted) {
    const content = file.id ? undefined : readFromDisk(join(place.cwd, file.path), most);
    if (content) take(file, content);
  }
  const files = wanted.filter((file): file is File & { id: string } => Boolean(file.id));
  let taken = 0;
  /** Each `yield` gives the next chunk of git's output. */
  function* answers(): Generator<void, void, Buffer> {
    let chunk: Buffer = yield;
    for (const file of files) {
      let start;
      while (!(start = firstLineLength(chunk))) chunk = Buffer.concat([chunk, yield]);
      const size = Number(chunk.toString("latin1", 0, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new MissingObjects([file.path]);
      const parts = [];
      let left = size;
      for (chunk = chunk.subarray(start); chunk.length <= left; chunk = yield) {
        if (size - left < most) parts.push(chunk);
        left -= chunk.length;
      }
      // Most files lie within one chunk, and need no copy.
      const end = chunk.subarray(0, left);
      const bytes = parts.length > 0 ? Buffer.concat([...parts, end]) : end;
      take(file, { size, bytes: bytes.subarray(0, most) });
      [chunk, taken] = [chunk.subarray(left + 1), taken + 1];
    }
  }

  if (files.length === 0) return;
  const stdin = files.map(({ id }) => id);
  const reader = answers();
  reader.next();
  const onOutput = (chunk: Buffer) => reader.next(chunk);
  try {
    await runGit(place, ["cat-file", "--batch", "--buffer"], { stdin, onOutput });
  } catch (error) {
    if (!(error instanceof MissingObjects)) throw error;
    // Git stops at the first that it lacks. With these options it passes over them.
    const listing = ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin"];
    const here = new Set((await gitLines(place, listing, { stdin })).map((line) => line.trim()));
    const missing = files.filter(({ id }) => !here.has(id));
    if (missing.length === 0) throw error;
    await readFiles(place, files.slice(taken).filter(({ id }) => here.has(id)), most, take);
    throw new MissingObjects(missing.map(({ path }) => path));
  }
}

function readFromDisk(path: string, most: number): Content | undefined {
  try {
    const { isFile, size } = Deno.lstatSync(path);
    if (!isFile) return undefined;
    using file = Deno.openSync(path);
    const bytes = Buffer.alloc(Math.min(size, most));
    return { size, bytes: bytes.subarray(0, file.readSync(bytes) ?? 0) };
  } catch {
    // The file has gone since git looked, or its name is not text.
    return undefined;
  }
}

const GREP = "grep -F -i -a -h --no-color --no-recurse-submodules -f -".split(" ");

/**
 * The words that no tracked file holds, in any case. If a file cannot be read, there are none.
 *
 * @param side A commit id, `index` or `worktree`.
 * @param words In lower-case ASCII.
 */
export async function absentWords(repository: Repository, side: string, words: readonly string[]) {
  if (words.length === 0) return [];
  // A sparse checkout has only some of its files on the disk.
  const isSparse = exists(join(repository.gitFolder, "info/sparse-checkout"));
  const isOnDisk = side === "worktree" && !isSparse;
  const where = isOnDisk ? [] : [isUncommitted(side) ? "--cached" : side];

  const stdin = Buffer.from(words.join("\n"));
  let [absent, tail] = [[...words], ""];
  function onOutput(chunk: Buffer): void {
    // A word may be split between two chunks.
    const text = tail + chunk.toString("latin1").toLowerCase();
    absent = absent.filter((word) => !text.includes(word));
    tail = text.slice(-stdin.length);
  }
  const args = [...GREP, ...where, "--"];
  const { stderr } = await runOnIndex(repository, args, { stdin, maySayNo: true, onOutput });
  // Git goes on past a file that it cannot read.
  return /^error: /m.test(stderr) ? [] : absent;
}
