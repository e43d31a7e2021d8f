/** Each file's patch: taken from git as a stream, and read into hunks and blocks. */
import { Buffer } from "node:buffer";
import { gitQuoted, rawPath } from "../base/paths.ts";
import { type Both, both } from "../base/sides.ts";
import type { FileChange } from "../recap/types.ts";
import { type Comparison, diff } from "./diff.ts";
import { joined } from "./run_git.ts";

/** What git printed for one file. */
export interface PatchBytes {
  readonly bytes: Buffer;
  readonly whole: boolean;
}

export interface Hunk {
  readonly header: string;
  /** Each with its sign, and with no line feed. */
  readonly lines: readonly string[];
}

export interface Patch {
  /** The lines above the first hunk. */
  readonly header: readonly string[];
  readonly hunks: readonly Hunk[];
  /** Whether these are all of them. */
  readonly whole: boolean;
}

/** A line of a hunk, and on each side its number, or that of the line which follows it there. */
export interface PlacedLine extends Both<number> {
  /** The side that alone has it. A line of context has none. */
  readonly side?: keyof Both<number>;
  /** With its line ending, if it has one. */
  readonly text: string;
}

/** Lines that follow one another on one side. The file's first line is 0. */
export interface LineRun {
  readonly start: number;
  /** Each with its line ending, if it has one. */
  readonly lines: readonly string[];
}

/** Removed lines and the added lines that replace them, with no unchanged line between. */
export type Block = Both<LineRun>;

/** @param encoding With `latin1` each byte is one character, so that none is lost. */
export function parsePatch({ bytes, whole }: PatchBytes, encoding?: "latin1"): Patch {
  const header: string[] = [];
  const hunks: { header: string; lines: string[] }[] = [];
  let lines = header;
  for (const line of bytes.toString(encoding).split("\n").slice(0, whole ? -1 : undefined)) {
    if (line.startsWith("@@")) hunks.push({ header: line, lines: lines = [] });
    else if (line.startsWith("diff ")) (lines = header).push(line);
    else lines.push(line);
  }
  return { header, hunks, whole };
}

function placedLines({ header, lines }: Hunk): PlacedLine[] {
  // A side with no lines is numbered by the line above it.
  let [before = 0, after = 0] = header.split(" ", 3).slice(1)
    .map((side) => Math.abs(parseInt(side)) - (side.endsWith(",0") ? 0 : 1));
  const placed: PlacedLine[] = [];
  lines.forEach((line, at) => {
    if (line.startsWith("\\")) return;
    const side = line.startsWith("-") ? "before" : line.startsWith("+") ? "after" : undefined;
    const text = line.slice(1) + (lines[at + 1]?.startsWith("\\") ? "" : "\n");
    placed.push({ side, text, before, after });
    if (side !== "after") before++;
    if (side !== "before") after++;
  });
  return placed;
}

/** A hunk's lines, with the changed ones that stand together in one list, and each other alone. */
export function runsIn(hunk: Hunk): PlacedLine[][] {
  const runs: PlacedLine[][] = [];
  for (const line of placedLines(hunk)) {
    const last = runs.at(-1);
    if (line.side && last?.[0]?.side) last.push(line);
    else runs.push([line]);
  }
  return runs;
}

export function blocksIn(hunk: Hunk): Block[] {
  return runsIn(hunk).filter(([first]) => first?.side).map((run) =>
    both((side) => ({
      start: run[0]?.[side] ?? 0,
      lines: run.filter((line) => line.side === side).map(({ text }) => text),
    }))
  );
}

/** The new side of a file, from its old side and all of its hunks. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string {
  const old = text.split(/(?<=\n)/);
  let [result, at] = ["", 0];
  for (const { before, after } of hunks.flatMap(blocksIn)) {
    result += old.slice(at, before.start).join("") + after.lines.join("");
    at = before.start + before.lines.length;
  }
  return result + old.slice(at).join("");
}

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
 * Each change's patch, by path, from one git process. No file costs more memory than `MOST_BYTES`.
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
