/** Picks the parts of a hunk that are worth showing. */
import type { ChangedFile } from "../change/changed_file.ts";
import { type Hunk, type PlacedLine, placedLines } from "../git/hunks.ts";

/** Lines of context, as many as `git diff` gives. */
export const CONTEXT = 3;

export const SIGNS = { before: "-", after: "+" } as const;

export function isToRead(file: ChangedFile, line: PlacedLine): boolean {
  return line.side !== undefined && file.causes.isToRead(line.side, line[line.side]);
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

/** Each stretch of `lines` that is within `reach` of a wanted one. */
export function passagesIn<Line>(
  lines: readonly Line[],
  isWanted: (line: Line) => boolean,
  reach: number,
): Line[][] {
  const spans: { start: number; end: number }[] = [];
  lines.forEach((line, at) => {
    if (!isWanted(line)) return;
    const last = spans.at(-1);
    if (last && at - reach <= last.end) last.end = at + reach + 1;
    else spans.push({ start: Math.max(0, at - reach), end: at + reach + 1 });
  });
  return spans.map(({ start, end }) => lines.slice(start, end));
}
