/** What the brief and the patch have in common: the order of files, and the passages of a hunk. */
import { pathsOf } from "../base/paths.ts";
import type { ChangedFile } from "../change/changed_file.ts";
import type { PlacedLine } from "../git/hunks.ts";
import { MOST_STATED } from "../recap/list_length.ts";
import type { Kind, Recap } from "../recap/types.ts";

/** Lines of context, as many as `git diff` gives. */
export const CONTEXT = 3;

export const SIGNS = { before: "-", after: "+" } as const;

export function isToRead(file: ChangedFile, line: PlacedLine): boolean {
  return line.side !== undefined && file.causes.isToRead(line.side, line[line.side]);
}

/** Each stretch of `lines` that is within `reach` of a wanted one. */
export function passagesIn(
  lines: readonly PlacedLine[],
  isWanted: (line: PlacedLine) => boolean,
  reach: number,
): PlacedLine[][] {
  const spans: { start: number; end: number }[] = [];
  lines.forEach((line, at) => {
    if (!isWanted(line)) return;
    const last = spans.at(-1);
    if (last && at - reach <= last.end) last.end = at + reach + 1;
    else spans.push({ start: Math.max(0, at - reach), end: at + reach + 1 });
  });
  return spans.map(({ start, end }) => lines.slice(start, end));
}

/** A line of the list may stand for a sweep, of which a few files show enough. */
const FILES_TO_A_LINE = 3;

const KINDS_IN_ORDER: readonly Kind[] = ["source", "tests", "config", "docs"];

/** The files of the list's facts, then the others by kind. */
export function inReadingOrder(files: readonly ChangedFile[], { derived }: Recap): ChangedFile[] {
  const stated = derived?.statements.slice(0, MOST_STATED)
    .flatMap(({ facts }) => [...new Set(facts.map(({ path }) => path))].slice(0, FILES_TO_A_LINE));
  const leading = (stated ?? []).flatMap((path) =>
    files.find(({ git }) => path && pathsOf(git).includes(path)) ?? []
  );
  const byKind = KINDS_IN_ORDER.flatMap((kind) => files.filter((file) => file.kind === kind));
  return [...new Set([...leading, ...byKind, ...files])];
}
