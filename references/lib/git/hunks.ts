/** One file's patch, read. */
import type { Buffer } from "node:buffer";
import { type Both, both } from "../base/sides.ts";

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
export interface Run {
  readonly start: number;
  /** Each with its line ending, if it has one. */
  readonly lines: readonly string[];
}

/** Removed lines and the added lines that replace them, with no unchanged line between. */
export type Block = Both<Run>;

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

export function placedLines({ header, lines }: Hunk): PlacedLine[] {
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

export function blocksIn(hunk: Hunk): Block[] {
  const lines = placedLines(hunk);
  const blocks: Block[] = [];
  for (let [start, end] = [0, 0]; start < lines.length; start = ++end) {
    while (lines[end]?.side) end++;
    const own = lines.slice(start, end);
    const [first] = own;
    if (!first) continue;
    blocks.push(both((side) => ({
      start: first[side],
      lines: own.filter((line) => line.side === side).map(({ text }) => text),
    })));
  }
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
