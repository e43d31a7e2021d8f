/** Pairs the children of two nodes: by their text, then by their names, then by their likeness. */
import library from "@jest/diff-sequences";
import { type Both, both, heaviestFirst, sharedEnds, SIDES } from "../base/collections.ts";
import { nameOf } from "../syntax/names.ts";
import type { Node } from "../syntax/tree.ts";
import { shared } from "./definitions.ts";

// The package's types describe its CommonJS form.
const diffSequences = library as unknown as typeof library.default;

/** Comparing two lists takes their lengths times their differences, so longer ones go unordered. */
const MOST_ORDERED = 5000;
/** Each item is tried against this many on either side of its place, which keeps the time linear. */
const REACH = 8;
/** In characters. A longer item is known by its name, its first line or its first words. */
const LONGEST_GIST = 1000;
/** The share of their words that two items must have in common. Less will do for two alone. */
const LEAST = { likeness: 0.5, alone: 0.2 };

/** Two nodes that answer to one another and are not written alike, or one that has no fellow. */
export interface Pairing extends Partial<Both<Node>> {
  /** On each side, where its node starts, or else where the other's would stand. */
  readonly at: Both<number>;
  /** The two do not stand between the same neighbours. */
  readonly isMoved?: boolean;
}

/** An item or a comment may be paired wherever it stands. Any other node keeps its turn. */
const isLoose = (node: Node): boolean => node.isItem || node.type === "comment";

/** A longest common subsequence, as each item's place in the two lists. */
export function commonPlaces<T>(before: readonly T[], after: readonly T[]): [number, number][] {
  const places: [number, number][] = [];
  diffSequences(before.length, after.length, (a, b) => before[a] === after[b], (length, a, b) => {
    for (let at = 0; at < length; at++) places.push([a + at, b + at]);
  });
  return places;
}

/** What is known of the definitions that nodes are. */
export interface Kinship {
  /** The same for two nodes that are one definition. */
  identityOf(node: Node): unknown;
  mayPair(pair: Both<Node>): boolean;
}

/** @param starts Where each list starts. */
export function align(
  nodes: Both<readonly Node[]>,
  starts: Both<number>,
  { identityOf, mayPair }: Kinship,
): Pairing[] {
  const gaps = gapsBetween(nodes, starts);
  // Most nodes differ only in parts that stand one for one.
  const direct = gaps.map(oneForOne);
  if (direct.every((pairing) => pairing !== undefined)) return direct;
  const units = both((side) => gaps.flatMap((gap) => gap[side].filter(isLoose)));
  const fellows = new Map<Node, Node>();
  const join = (before?: Node, after?: Node): void => {
    if (!before || !after || fellows.has(before) || fellows.has(after)) return;
    if (mayPair({ before, after })) fellows.set(before, after).set(after, before);
  };
  const isFree = (node: Node): boolean => !fellows.has(node);

  const gist = ({ text }: Node): string =>
    text.length > LONGEST_GIST ? "" : text.replace(/[\s,;'"()]+/g, "");
  // Two `return`s answer to one another, however little else they share.
  const lastWord = ({ text }: Node): string => /^return\b/.exec(text)?.[0] ?? "";
  const opening = ({ text }: Node): string => /^\w+\W+\w.*\n/.exec(text)?.[0] ?? "";
  for (const keyOf of [identityOf, gist, nameOf, opening, lastWord]) {
    if (SIDES.some((side) => !units[side].some(isFree))) break;
    const waiting = Map.groupBy(units.before.filter(isFree).reverse(), keyOf);
    waiting.delete("");
    for (const after of units.after.filter(isFree)) join(waiting.get(keyOf(after))?.pop(), after);
  }
  for (const gap of gaps) {
    const free = both((side) => gap[side].filter(isFree));
    if (free.before.length * free.after.length === 0) continue;
    const own = both((side) => free[side].filter(isLoose));
    for (const { before, after } of mostAlike(own)) join(before, after);
    // The parts of a statement keep their order. One that stands for one is its fellow.
    const parts = both((side) => free[side].filter((node) => !isLoose(node)));
    const types = both((side) => parts[side].slice(0, MOST_ORDERED / 10).map(({ type }) => type));
    for (const [a, b] of commonPlaces(types.before, types.after)) {
      join(parts.before[a], parts.after[b]);
    }
    if (parts.before.length * parts.after.length === 1) join(parts.before[0], parts.after[0]);
  }

  let reached = 0;
  return gaps.flatMap(({ before: gone, after: come, at }): Pairing[] => [
    ...gone.filter(isFree).map((before) => ({ before, at: { ...at, before: before.start } })),
    ...come.map((after) => {
      const before = fellows.get(after);
      const { start = at.before } = before ?? {};
      const isMoved = before &&
        (start < Math.max(reached, at.before) || start > (gone.at(-1)?.start ?? -1));
      if (before && !isMoved) reached = start;
      return { before, after, isMoved, at: { before: start, after: after.start } };
    }),
  ]);
}

interface Gap extends Both<Node[]> {
  readonly at: Both<number>;
}

function oneForOne({ before: gone, after: come }: Gap): Pairing | undefined {
  const [before, after] = [gone[0], come[0]];
  return before && after && gone.length + come.length === 2 && !isLoose(before) && !isLoose(after)
    ? { before, after, at: { before: before.start, after: after.start } }
    : undefined;
}

/** What stands between the nodes that are written alike on both sides, and in the same order. */
function gapsBetween(all: Both<readonly Node[]>, from: Both<number>): Gap[] {
  const { head, tail } = sharedEnds(all, areAlike);
  const nodes = both((side) => all[side].slice(head, all[side].length - tail));
  const starts = both((side) => all[side][head - 1]?.end ?? from[side]);
  if (nodes.before.length * nodes.after.length <= 1) return [{ ...nodes, at: starts }];

  const keys = both((side) => nodes[side].map((node) => node.meaning ?? node.text));
  const known = both((side) => new Set(keys[side]));
  const isOnBoth = (key = ""): boolean => known.before.has(key) && known.after.has(key);
  const candidates = both((side) => keys[side].flatMap((key, at) => isOnBoth(key) ? at : []));
  if (candidates.before.length + candidates.after.length > MOST_ORDERED) {
    const lone = both((side) => nodes[side].filter((_, at) => !isOnBoth(keys[side][at])));
    return [{ ...lone, at: starts }];
  }
  const texts = both((side) => candidates[side].map((at) => keys[side][at]));
  const gaps: Gap[] = [];
  let last = both(() => -1);
  for (const [a = Infinity, b = Infinity] of [...commonPlaces(texts.before, texts.after), []]) {
    const next = both((side) => candidates[side][side === "before" ? a : b] ?? Infinity);
    const gap = both((side) => nodes[side].slice(last[side] + 1, next[side]));
    if (gap.before.length + gap.after.length > 0) {
      gaps.push({ ...gap, at: both((side) => nodes[side][last[side]]?.end ?? starts[side]) });
    }
    last = next;
  }
  return gaps;
}

export function areAlike(one?: Node, other?: Node): boolean {
  return (one?.meaning ?? one?.text) === (other?.meaning ?? other?.text);
}

/** The pairs that are alike enough, the most alike first. */
function mostAlike(nodes: Both<readonly Node[]>): Both<Node>[] {
  const [olds, nows] = [nodes.before.length, nodes.after.length];
  if (olds * nows === 0) return [];
  const wordsOf = ({ text }: Node) =>
    new Set(text.slice(0, LONGEST_GIST).match(/[\w\x80-\uffff]+|[=(]/g));
  const words = new Map([...nodes.before, ...nodes.after].map((node) => [node, wordsOf(node)]));
  const areSlight = words.values().every(({ size }) => size < 2);
  const least = olds + nows > 2 ? LEAST.likeness : areSlight ? 0 : LEAST.alone;
  const tried = nodes.before.flatMap((before, old) => {
    const first = Math.max(0, Math.floor(old * nows / olds) - REACH);
    return nodes.after.slice(first, first + 2 * REACH + 1).flatMap((after) => {
      const likeness = shared(both((side) => words.get({ before, after }[side]) ?? new Set()));
      return likeness >= least ? { before, after, likeness } : [];
    });
  });
  return heaviestFirst(tried, ({ likeness }) => likeness);
}
