/** Each file's patch: taken from git as a stream, and read into hunks and blocks. */
import { Buffer } from "node:buffer";
import { gitQuoted, rawPath } from "../base/paths.ts";
import type { Both, SideName } from "../base/sides.ts";
import type { FileChange } from "../recap/types.ts";
import { type Comparison, diff, type Printed } from "./diff.ts";

export interface Hunk {
  readonly header: string;
  /** Each with its sign, and with no line feed. */
  readonly lines: readonly string[];
}

/** Lines that follow one another on one side. The file's first line is 0. */
export interface LineRun {
  readonly start: number;
  /** Each with its line ending, if it has one. */
  readonly lines: readonly string[];
}

/** Removed lines and the added lines that replace them, with no unchanged line between. */
export type Block = Both<LineRun>;

/**
 * The lines above the first hunk, the hunks, and whether those are all of them.
 *
 * @param form In the raw form each byte is one character, so that none is lost.
 */
export function parsePatch({ raw, whole }: Printed, form?: "raw") {
  const text = form || !/[\x80-\xff]/.test(raw) ? raw : Buffer.from(raw, "latin1").toString();
  const header: string[] = [];
  const hunks: { header: string; lines: string[] }[] = [];
  let lines = header;
  for (const line of text.split("\n")) {
    if (line.startsWith("@@")) hunks.push({ header: line, lines: lines = [] });
    else if (line.startsWith("diff ")) (lines = header).push(line);
    else lines.push(line);
  }
  return { header, hunks, whole };
}

/**
 * Hands over each line of a hunk: the side that alone has it, if any; its text, with its line
 * ending; and on each side its number, or that of the line which follows it there.
 */
export function eachLine(
  { header, lines }: Hunk,
  take: (side: SideName | undefined, text: string, numbers: Both<number>) => void,
): void {
  // A side with no lines is numbered by the line above it.
  const [before = 0, after = 0] = header.split(" ", 3).slice(1)
    .map((side) => Math.abs(parseInt(side)) - (side.endsWith(",0") ? 0 : 1));
  const numbers = { before, after };
  lines.forEach((line, at) => {
    if (line[0] === "\\") return;
    const side = line[0] === "-" ? "before" : line[0] === "+" ? "after" : undefined;
    take(side, line.slice(1) + (lines[at + 1]?.[0] === "\\" ? "" : "\n"), numbers);
    if (side !== "after") numbers.before++;
    if (side !== "before") numbers.after++;
  });
}

export function blocksIn(hunk: Hunk): Block[] {
  const blocks: Block[] = [];
  let open: Both<{ start: number; lines: string[] }> | undefined;
  eachLine(hunk, (side, text, numbers) => {
    if (side && !open) {
      // Made by `both`, this many long-lived objects would slow the collection of all its others.
      const { before, after } = numbers;
      open = { before: { start: before, lines: [] }, after: { start: after, lines: [] } };
      blocks.push(open);
    }
    if (side) open?.[side].lines.push(text);
    else open = undefined;
  });
  return blocks;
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
const LONGEST_HEADER = 40_000;

const NAMING = ["--full-index", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short"];

/**
 * Each change's patch, from one git process. No file costs more memory than `MOST_BYTES`.
 *
 * @param context Lines around each change. With none, git may count other lines than its numstat.
 * @param wanted The only changes to keep.
 */
export async function readPatches(
  comparison: Comparison,
  context: 1 | 3,
  wanted?: readonly FileChange[],
): Promise<(change: FileChange) => Printed> {
  const wantedNames = wanted && new Set(wanted.map(namesOf));
  const byNames = new Map<string, Printed>();
  let held = 0;

  function keep(patch: string): void {
    const names = patch.slice(0, LONGEST_HEADER).split("\n", 1).join();
    if (wantedNames?.has(names) === false || !names) return;
    // A change of type comes as two patches with one header.
    const earlier = byNames.get(names);
    const fits = patch.length <= MOST_BYTES.each && held + patch.length <= MOST_BYTES.all;
    // A slice that is not copied would keep all the rest in memory.
    const kept = fits ? patch : structuredClone(patch.slice(0, LONGEST_HEADER));
    const raw = earlier ? earlier.raw + HEADER + kept : HEADER.slice(1) + kept;
    byNames.set(names, { raw, whole: fits && earlier?.whole !== false });
    held += kept.length;
  }

  // A header may be split between two chunks, so the end of each waits for the next.
  let [open, waiting] = ["", "\n"];
  function onOutput(chunk: Buffer): void {
    const parts = (waiting + chunk.toString("latin1")).split(HEADER);
    const last = parts.pop() ?? "";
    for (const part of parts) {
      keep(open + part);
      open = "";
    }
    if (open.length <= MOST_BYTES.each) open += last.slice(0, -HEADER.length);
    waiting = last.slice(-HEADER.length);
  }

  await diff(comparison, [`-U${context}`, "--inter-hunk-context=0", ...NAMING], { onOutput });
  keep(open + waiting.slice(0, -1));
  return (change) => byNames.get(namesOf(change)) ?? { raw: "", whole: false };
}

/** `a/old b/new`, as a patch's header has them. */
function namesOf({ path, oldPath = path }: FileChange): string {
  return `${gitQuoted(`a/${rawPath(oldPath)}`)} ${gitQuoted(`b/${rawPath(path)}`)}`;
}

/** By path, each file's own change, without context or places, which a rebase moves. */
export async function ownChanges(comparison: Comparison, changes: readonly FileChange[]) {
  const printed = await readPatches(comparison, 1, changes);
  return new Map(changes.map((change) => {
    const { path, status, newMode, newId, binary } = change;
    const { hunks, whole } = parsePatch(printed(change));
    const own = hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)));
    return [path, [status, newMode, ...whole && !binary ? own : [newId]].join("\n")];
  }));
}
