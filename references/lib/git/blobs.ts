import { Buffer } from "node:buffer";
import { MissingObjects } from "./missing.ts";
import { gitLines, joined, type Place, runGit } from "./run_git.ts";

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
  const stdin = Buffer.from(files.map(({ id }) => `${id}\n`).join(""));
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
