/** Finds the recaps of every released shape among the lines that a reader sees. */
import type { Shown } from "../shown.ts";
import * as firstShape from "./first_shape/find_recaps.ts";
import { NEARLY_A_HEADLINE } from "./nearly.ts";
import * as secondShape from "./second_shape/find_recap.ts";
import type { Seen } from "./seen_lines.ts";

const TRAILER = /^(?:(?:range: |only: |Σ rows).* · )?Trust: .*gate: /;

export function findRecaps(lines: readonly Seen[]): Shown[] {
  const found = stretchesIn(lines).map((stretch) => ({
    stretch,
    recap: secondShape.findRecap(stretch),
  }));
  const recaps = [
    ...found.flatMap(({ recap }) => recap ? [recap] : []),
    ...firstShape.findRecaps(found.flatMap(({ stretch, recap }) => recap ? [] : stretch)),
  ];
  // One such line alone is a quotation; beside a recap, it could be taken for part of it.
  return recaps.some((items) => items.length > 1) ? recaps : [];
}

/** Each ends in a trailer. What is quoted beside one, or outside its markers, is the author's. */
function stretchesIn(lines: readonly Seen[]): Seen[][] {
  const stretches: Seen[][] = [[]];
  for (const seen of lines) {
    stretches.at(-1)?.push(seen);
    if (!seen.cells && TRAILER.test(seen.text.trim())) stretches.push([]);
  }
  return stretches.map((stretch, at) => {
    const isLast = at === stretches.length - 1;
    const { setting } = (isLast ? stretches[at - 1] : stretch)?.at(-1) ?? {};
    const start = stretch.findIndex((seen) =>
      seen.setting === setting && NEARLY_A_HEADLINE.test(seen.text)
    );
    const isInside = (place: number): boolean => !isLast && start >= 0 && place > start;
    return stretch.filter((seen, place) =>
      setting === undefined || seen.setting === setting || isInside(place)
    );
  });
}
