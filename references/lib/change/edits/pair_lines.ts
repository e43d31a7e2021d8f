/** Pairs a block's removed and added lines by the whole tokens that they share. */
import { heaviestFirst } from "../../base/lists.ts";
import { type Both, both } from "../../base/sides.ts";
import { hasWord, isBinder } from "./difference.ts";

interface Candidate {
  readonly at: number;
  readonly words: readonly string[];
}

/** What is compared of a line. */
interface Profile<Line = Candidate> {
  readonly line: Line;
  /** Sorted, and each once. In a `Set`, V8 would intern them, which is slow for runs of numbers. */
  readonly words: readonly string[];
  readonly weight: number;
  readonly text: string;
  /** All up to its first `=` or `:`. */
  readonly key: string;
}

/** Each line is tried against this many on either side of its place, which keeps the time linear. */
const REACH = 8;
const LEAST = { likeness: 0.5, alone: 0.2 };

/** A line with no fellow stands alone. They come in the order of their lines, the removed first. */
export function pairLines<Line extends Candidate>(
  lines: Both<readonly Line[]>,
): Partial<Both<Line>>[] {
  const isAlone = lines.before.length + lines.after.length === 2;
  if (isAlone && lines.before[0]?.words.length === lines.after[0]?.words.length) {
    return [both((side) => lines[side][0])];
  }
  const least = isAlone ? LEAST.alone : LEAST.likeness;
  const { before, after } = both((side) => lines[side].map(profileOf));
  const byText = Map.groupBy(after.toReversed(), ({ text }) => text);
  const byKey = Map.groupBy(after.toReversed(), ({ key }) => key);
  const tried = before.flatMap((old, at) => {
    const place = Math.floor(at * after.length / before.length);
    const fellows = [
      byText.get(old.text)?.pop(),
      byKey.get(old.key)?.pop(),
      ...after.slice(Math.max(0, place - REACH), place + REACH + 1),
    ];
    return fellows.flatMap((now) => {
      const score = now ? likeness(old, now) : 0;
      const distance = Math.abs((now?.line.at ?? 0) - (after[place]?.line.at ?? 0));
      const weight = score - distance / 1e6;
      return now && score >= least ? { old: old.line, now: now.line, weight } : [];
    });
  });

  const [formerOf, paired] = [new Map<Line, Line>(), new Set<Line>()];
  for (const { old, now } of heaviestFirst(tried, ({ weight }) => weight)) {
    if (paired.has(old) || formerOf.has(now)) continue;
    formerOf.set(now, old);
    paired.add(old);
  }
  return [
    ...lines.before.flatMap((old) => paired.has(old) ? [] : { before: old }),
    ...lines.after.map((now) => ({ before: formerOf.get(now), after: now })),
  ];
}

function profileOf<Line extends Candidate>(line: Line): Profile<Line> {
  const words = line.words.toSorted().filter((word, at, all) => word !== all[at + 1]);
  const weight = words.reduce((sum, word) => sum + weightOf(word), 0);
  const key = line.words.slice(0, line.words.findIndex(isBinder) + 1).join(" ");
  return { line, words, weight, text: line.words.join(" "), key };
}

/** Over 1 for two that are the same, or that have one key. */
function likeness(old: Profile, now: Profile): number {
  if (old.weight > 0 && old.text === now.text) return 2;
  let [common, at] = [0, 0];
  for (const word of old.words) {
    while ((now.words[at] ?? word) < word) at++;
    if (now.words[at] === word) common += weightOf(word);
  }
  const shared = 2 * common / (old.weight + now.weight) || 0;
  return old.key && old.key === now.key ? shared + LEAST.likeness : shared;
}

/** Punctuation counts for little. */
function weightOf(word: string): number {
  return hasWord(word) ? 1 : 0.25;
}
