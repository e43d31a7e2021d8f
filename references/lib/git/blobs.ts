import { Buffer } from "node:buffer";
import { RecapError } from "../base/errors.ts";
import { type Place, runGit } from "./run_git.ts";

/** A file's size, and as many of its first bytes as were asked for. */
export interface Content {
  readonly size: number;
  readonly bytes: Buffer;
}

/**
 * Hands over each blob in turn, from one git process, and holds at most `most` bytes of it.
 * `cat-file --batch` answers each id with `ID blob SIZE`, a newline, the bytes and a newline.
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
    for (let file; chunk.length > 0 && (file = files[at]);) {
      if (!body) {
        const end = chunk.indexOf("\n");
        header += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
        if (end < 0) return;
        body = { size: Number(header.split(" ")[2]), read: 0, parts: [] };
        if (Number.isNaN(body.size)) {
          throw new RecapError(`this clone lacks the content of ${file.path}; fetch it`);
        }
        [header, chunk] = ["", chunk.subarray(end + 1)];
      }
      const { size, parts } = body;
      const part = chunk.subarray(0, size + 1 - body.read);
      if (body.read < most) parts.push(part);
      body.read += part.length;
      chunk = chunk.subarray(part.length);
      if (body.read <= size) return;
      take(file, { size, bytes: Buffer.concat(parts, Math.min(size, most)) });
      [at, body] = [at + 1, undefined];
    }
  };

  if (files.length === 0) return;
  await runGit(place, ["cat-file", "--batch", "--buffer"], {
    stdin: Buffer.from(files.map(({ id }) => `${id}\n`).join("")),
    onOutput: consume,
  });
}
