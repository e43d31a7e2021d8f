/** Finds the lines of two sides that have the same tokens, in the same order and nested alike. */
import { countBelow } from "../../base/lists.ts";
import { type Both, both } from "../../base/sides.ts";
import type { Tokens } from "../../syntax/tokens.ts";

/** On each side, from one token's place up to another's. Both begin a line, or end the stream. */
export interface Stretch {
  readonly from: Both<number>;
  readonly to: Both<number>;
  readonly isSame: boolean;
}

/** After a difference, this many lines are searched. The time is its square. */
const REACH = 500;

/**
 * Cuts both streams into stretches. One that is the same is as short as can be.
 *
 * @param anchors In order, lines that git has paired. No search goes past the next.
 */
export function* stretchesOf(
  tokens: Both<Tokens>,
  anchors: readonly Both<number>[],
): Generator<Stretch> {
  const end = both((side) => tokens[side].texts.length);
  const limits = anchors.map((lines) =>
    both((side) => countBelow(tokens[side].lines, lines[side]))
  );
  for (let [from, next] = [both(() => 0), 0]; isBefore(from, end);) {
    while (!isBefore(from, limits[next] ?? end)) next++;
    const same = endOfSame(tokens, from.before, from.after);
    const to = same ?? nextSame(tokens, from, limits[next] ?? end);
    yield { from, to, isSame: same !== undefined };
    from = to;
  }
}

function isBefore(one: Both<number>, other: Both<number>): boolean {
  return one.before <= other.before && one.after <= other.after &&
    one.before + one.after < other.before + other.after;
}

/** The first place where both sides begin a line, if all is the same up to there. */
function endOfSame(
  { before: old, after: now }: Both<Tokens>,
  before: number,
  after: number,
): Both<number> | undefined {
  do {
    const text = old.texts[before];
    if (text === undefined || text !== now.texts[after]) return undefined;
    if (old.nestings[before++] !== now.nestings[after++]) return undefined;
  } while (
    old.lines[before] === old.lines[before - 1] || now.lines[after] === now.lines[after - 1]
  );
  return { before, after };
}

/** The nearest lines at which the two sides agree again, or else the limit. */
function nextSame(tokens: Both<Tokens>, from: Both<number>, limit: Both<number>): Both<number> {
  const starts = both((side) => {
    const [{ lines }, found] = [tokens[side], [] as number[]];
    for (let at = from[side]; at < limit[side] && found.length < REACH; at++) {
      if (lines[at] !== lines[at - 1]) found.push(at);
    }
    return found;
  });
  for (let distance = 1; distance < REACH; distance++) {
    const most = Math.min(distance, starts.before.length - 1);
    for (let at = Math.max(0, distance - starts.after.length + 1); at <= most; at++) {
      const [before = 0, after = 0] = [starts.before[at], starts.after[distance - at]];
      if (endOfSame(tokens, before, after)) return { before, after };
    }
  }
  return limit;
}
