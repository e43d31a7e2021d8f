/** Reads patches as a stream, so that a file of any size costs no more memory than a small one. */
import { Buffer } from "node:buffer";
import { gitQuoted, rawPath } from "../base/paths.ts";
import type { Change, Patch } from "../recap/types.ts";
import { type Comparison, diff } from "./diff.ts";
import { runGit } from "./run_git.ts";

const NEWLINE = 0x0a;
const HEADER = "diff --git ";
/** Room for a header with two of the longest paths, fully escaped. */
const LONGEST_LINE = 40_000;
const LONGEST_KEPT = 240;

const OUTPUT = [
  "-U1",
  "--inter-hunk-context=0",
  "--src-prefix=a/",
  "--dst-prefix=b/",
  "--submodule=short",
];

/**
 * The start of each wanted file's patch, by path.
 *
 * @param paths The recap's own filter. Narrowing it further would change git's renames.
 * @param bytesEach How much of each patch to keep.
 */
export async function readPatches(
  comparison: Comparison,
  paths: readonly string[],
  wanted: readonly Change[],
  bytesEach: number,
): Promise<Map<string, Patch>> {
  const byHeader = new Map(wanted.map((change) => [headerOf(change), change.path]));
  const patches = new Map<string, { hunks: string[][]; whole: boolean }>();
  let patch: { hunks: string[][]; whole: boolean } | undefined;
  let [room, inHunks] = [0, false];

  // Every line of a hunk starts with a sign or a space, so none can pass for a header.
  const onLine = (line: Buffer): void => {
    if (line[0] === HEADER.charCodeAt(0) && line.toString("latin1").startsWith(HEADER)) {
      const path = byHeader.get(line.toString("latin1"));
      // A change of type comes as two patches with one header.
      patch = path === undefined ? undefined : patches.get(path) ?? { hunks: [], whole: true };
      if (patch && path !== undefined) patches.set(path, patch);
      [room, inHunks] = [bytesEach, false];
    }
    if (!patch?.whole) return;
    const text = line.toString("utf8", 0, LONGEST_KEPT) + (line.length > LONGEST_KEPT ? "…" : "");
    if (text.startsWith("@@")) inHunks = true;
    if (!inHunks) return;
    room -= text.length;
    if (room < 0) patch.whole = false;
    else if (text.startsWith("@@")) patch.hunks.push([text]);
    else patch.hunks.at(-1)?.push(text);
  };

  if (wanted.length > 0) {
    const onOutput = lineSplitter(onLine);
    await diff(comparison, OUTPUT, paths, (place, args) => runGit(place, args, { onOutput }));
  }
  return patches;
}

function headerOf({ path, oldPath = path }: Change): string {
  return `${HEADER}${gitQuoted(`a/${rawPath(oldPath)}`)} ${gitQuoted(`b/${rawPath(path)}`)}`;
}

/** Turns chunks into lines, dropping what a line has beyond `LONGEST_LINE`. */
function lineSplitter(onLine: (line: Buffer) => void): (chunk: Buffer) => void {
  let unfinished = Buffer.alloc(0);
  return (chunk) => {
    const join = (piece: Buffer): Buffer =>
      Buffer.concat([unfinished, piece], Math.min(unfinished.length + piece.length, LONGEST_LINE));
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const piece = chunk.subarray(start, end);
      onLine(start === 0 ? join(piece) : piece);
    }
    if (start > 0) unfinished = Buffer.alloc(0);
    unfinished = Buffer.from(join(chunk.subarray(start)));
  };
}
