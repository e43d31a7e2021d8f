/** Shares a number of bytes between files' hunks. */
import { heaviestFirst } from "../base/lists.ts";
import { shownPath } from "../base/paths.ts";
import type { Row } from "../recap/types.ts";
import { asData, firstThatFit, sizeOf } from "./lines.ts";
import { inTurn, type Sample } from "./samples.ts";

export interface Excerpt {
  readonly row: Row;
  readonly lines: readonly string[];
  readonly whole: boolean;
}

/** Less than this shows too little of a file to describe it. */
const SMALLEST_SHARE = 600;
const CUT = "(more hunks or lines are left out)";

/** Lone brackets and blank lines: changed, but saying little. */
const DULL = /^\W*$/;

/** Takes samples in turn while each can have a useful share, then gives all the same share. */
export function excerpts(samples: readonly Sample[], bytes: number): Excerpt[] {
  const taken: { sample: Sample; need: number }[] = [];
  let reserved = 0;
  for (const sample of inTurn(samples)) {
    const need = sizeOf(excerpt(sample, Infinity).lines);
    reserved += Math.min(need, SMALLEST_SHARE + sizeOf([heading(sample)]));
    if (reserved > bytes) break;
    taken.push({ sample, need });
  }

  // Smallest first, so that what one file does not need goes to the others.
  const made = new Map<Sample, Excerpt>();
  for (const { sample } of taken.toSorted((a, b) => a.need - b.need)) {
    const part = excerpt(sample, bytes / (taken.length - made.size));
    made.set(sample, part);
    bytes -= sizeOf(part.lines);
  }
  return samples.flatMap((sample) => made.get(sample) ?? []).filter(({ lines }) => lines.length);
}

function heading({ row }: Sample): string {
  return asData(`=== ${shownPath(row.path)}`);
}

function excerpt(sample: Sample, bytes: number): Excerpt {
  const { row } = sample;
  const hunks = sample.hunks.map((hunk) => hunk.map(asData));
  const all = [heading(sample), ...hunks.flat()];
  if (sample.whole && sizeOf(all) <= bytes) return { row, lines: all, whole: true };

  let room = bytes - sizeOf([heading(sample), CUT]);
  const kept = hunks.map((): string[] => []);
  for (const at of heaviestFirst([...hunks.keys()], (at) => telling(sample.hunks[at] ?? []))) {
    const lines = firstThatFit(hunks[at] ?? [], room);
    // A hunk's header and its first line of context show no change.
    if (lines.length < Math.min(4, hunks[at]?.length ?? 0)) continue;
    kept[at] = lines;
    room -= sizeOf(lines);
  }
  const lines = kept.flat();
  return { row, lines: lines.length > 0 ? [heading(sample), ...lines, CUT] : [], whole: false };
}

function telling(hunk: readonly string[]): number {
  return hunk.filter((line) => /^[+-]/.test(line) && !DULL.test(line)).length;
}
