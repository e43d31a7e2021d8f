/** One file's patch, read. */
import type { PatchBytes } from "./patches.ts";

export interface Hunk {
  readonly header: string;
  /** Each with its sign, and with no line feed. */
  readonly lines: readonly string[];
}

export interface Patch {
  readonly hunks: readonly Hunk[];
  /** Whether these are all of them. */
  readonly whole: boolean;
  /** The id that git worked out for the new side. */
  readonly newId?: string;
}

/** Lines that follow one another on one side. The file's first line is 0. */
export interface Run {
  readonly start: number;
  /** Each with its line ending, if it has one. */
  readonly lines: readonly string[];
}

/** Removed lines and the added lines that replace them, with no unchanged line between. */
export interface Edit {
  readonly before: Run;
  readonly after: Run;
}

export function parsePatch({ bytes, whole }: PatchBytes): Patch {
  const hunks: { header: string; lines: string[] }[] = [];
  let hunk: typeof hunks[number] | undefined;
  let newId: string | undefined;
  for (const line of bytes.toString().split("\n").slice(0, whole ? -1 : undefined)) {
    if (line.startsWith("@@")) hunks.push(hunk = { header: line, lines: [] });
    else if (line.startsWith("diff ")) hunk = undefined;
    else if (hunk) hunk.lines.push(line);
    else newId = /^index \w+\.\.(\w+)/.exec(line)?.[1] ?? newId;
  }
  return { hunks, whole, newId };
}

export function editsIn({ header, lines }: Hunk): Edit[] {
  // A side with no lines is numbered by the line above it.
  const [before = 0, after = 0] = header.split(" ", 3).slice(1)
    .map((side) => Math.abs(parseInt(side)) - (side.endsWith(",0") ? 0 : 1));
  const next = { before, after };
  const edits: Edit[] = [];
  let open: Record<keyof Edit, { start: number; lines: string[] }> | undefined;
  lines.forEach((line, at) => {
    if (line.startsWith(" ")) {
      [open, next.before, next.after] = [undefined, next.before + 1, next.after + 1];
    }
    if (!line.startsWith("-") && !line.startsWith("+")) return;
    if (!open) {
      edits.push(
        open = {
          before: { start: next.before, lines: [] },
          after: { start: next.after, lines: [] },
        },
      );
    }
    const side = line.startsWith("-") ? "before" : "after";
    open[side].lines.push(line.slice(1) + (lines[at + 1]?.startsWith("\\") ? "" : "\n"));
    next[side]++;
  });
  return edits;
}

/** The new side of a file, from its old side and all of its hunks. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string {
  const old = text.split(/(?<=\n)/);
  let [result, at] = ["", 0];
  for (const { before, after } of hunks.flatMap(editsIn)) {
    result += old.slice(at, before.start).join("") + after.lines.join("");
    at = before.start + before.lines.length;
  }
  return result + old.slice(at).join("");
}
