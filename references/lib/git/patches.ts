/** Reads patches as a stream, so that no file costs more memory than the limits here. */
import { Buffer } from "node:buffer";
import { gitQuoted, rawPath } from "../base/paths.ts";
import type { FileChange } from "../recap/types.ts";
import { type Comparison, diff } from "./diff.ts";
import { parsePatch, type PatchBytes } from "./hunks.ts";
import { joined } from "./run_git.ts";

/** Every line of a hunk starts with a sign or a space, so none can pass for a header. */
const HEADER = "\ndiff --git ";

/** A patch that is too large, or comes after too many, keeps only its start. */
const MOST_BYTES = { each: 32 * 1024 * 1024, all: 64 * 1024 * 1024 };

/** Room for two of the longest paths, fully escaped. */
export const LONGEST_HEADER = 40_000;

const OUTPUT = [
  "--inter-hunk-context=0",
  "--full-index",
  "--src-prefix=a/",
  "--dst-prefix=b/",
  "--submodule=short",
];

/**
 * Each change's patch, by path, from one git process.
 *
 * @param context Lines around each change. With none, git may count other lines than its numstat.
 */
export async function readPatches(
  comparison: Comparison,
  changes: readonly FileChange[],
  context: 1 | 3,
): Promise<Map<string, PatchBytes>> {
  const byHeader = new Map(changes.map((change) => [headerOf(change), change.path]));
  const patches = new Map<string, PatchBytes>();
  let [parts, size, held]: [Buffer[], number, number] = [[], 0, 0];

  function add(part: Buffer): void {
    if (size < MOST_BYTES.each) parts.push(part);
    size += part.length;
  }

  function finish(): void {
    const whole = size <= MOST_BYTES.each && held + size <= MOST_BYTES.all;
    const bytes = whole ? joined(parts) : Buffer.concat(parts, Math.min(size, LONGEST_HEADER));
    [parts, size] = [[], 0];
    const path = byHeader.get(bytes.toString("latin1", 0, bytes.indexOf("\n")));
    if (path === undefined) return;
    // A change of type comes as two patches with one header.
    const both = [patches.get(path) ?? [], { bytes, whole }].flat();
    const all = joined(both.map((one) => one.bytes));
    patches.set(path, { bytes: all, whole: both.every((one) => one.whole) });
    held += bytes.length;
  }

  // A header may be split between two chunks, so the end of each waits for the next.
  let waiting = Buffer.alloc(0);
  function onOutput(chunk: Buffer): void {
    const bytes = Buffer.concat([waiting, chunk]);
    let start = 0;
    for (let end; (end = bytes.indexOf(HEADER, start) + 1) > 0; start = end) {
      add(bytes.subarray(start, end));
      finish();
    }
    waiting = bytes.subarray(Math.max(start, bytes.length - HEADER.length));
    add(bytes.subarray(start, bytes.length - waiting.length));
  }

  await diff(comparison, [`-U${context}`, ...OUTPUT], { onOutput });
  add(waiting);
  finish();
  return patches;
}

function headerOf({ path, oldPath = path }: FileChange): string {
  const names = [`a/${rawPath(oldPath)}`, `b/${rawPath(path)}`];
  return HEADER.slice(1) + names.map((name) => gitQuoted(name)).join(" ");
}

/** By path, each file's own change, without context or places, which a rebase moves. */
export async function ownChanges(
  comparison: Comparison,
  changes: readonly FileChange[],
): Promise<Map<string, string>> {
  const patches = await readPatches(comparison, changes, 1);
  return new Map(changes.map(({ path, status, newMode, newId, binary }) => {
    const printed = patches.get(path);
    const lines = printed?.whole && !binary
      ? parsePatch(printed).hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)))
      : [newId];
    return [path, [status, newMode, ...lines].join("\n")];
  }));
}
