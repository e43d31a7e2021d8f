/** Claims the lines that change only in layout, or in comments that are prose. */
import { type Both, both, countBelow, SIDES } from "../../base/collections.ts";
import type { Block, LineRun } from "../../git/file_pairs.ts";
import { type Stream, type Tokens, tokensOf } from "../../syntax/tokens.ts";
import type { Tree } from "../../syntax/tree.ts";
import type { ChangedFile } from "../changed_file.ts";

/** From one line up to another. */
type Lines = readonly [start: number, end: number];

/** A longer block is not searched for its letters, which takes the square of its length. */
const LONGEST_SEARCHED = 100;

/** After a difference, this many lines are searched. The time is its square. */
const REACH = 500;

/** On each side, from one token's place up to another's. Both begin a line, or end the stream. */
interface Stretch {
  readonly from: Both<number>;
  readonly to: Both<number>;
  readonly isSame: boolean;
}

export function claimFormatting(file: ChangedFile): void {
  const { blocks, trees: { before, after } } = file;
  if (!before || !after || !file.isProvable || !mayHaveAny(file)) return;

  const trees = { before, after };
  const tokens = both((side) => tokensNear(blocks.map((block) => block[side]), trees[side]));
  const stretches = [
    ...stretchesOf(tokens, blocks.map((block) => both((side) => linesOf(block[side])[1]))),
  ];
  const suspects = blocksThatDisturb(file, tokens, stretches);
  const hasSameProse = (lines: Both<Lines>): boolean =>
    textsOn(tokens.before.prose, lines.before) === textsOn(tokens.after.prose, lines.after);
  const wholes = blocks.map((block) => both((side) => linesOf(block[side])));
  const reworded = new Set(blocks.filter((_, at) => wholes[at] && !hasSameProse(wholes[at])));
  const codeless = wholes.filter((own) => SIDES.every((side) => !textsOn(tokens[side], own[side])));

  for (const lines of [...provedLines(tokens, stretches, trees), ...codeless]) {
    const isSame = reworded.size === 0 || hasSameProse(lines);
    for (const side of SIDES) {
      for (let line = lines[side][0]; line < lines[side][1]; line++) {
        const block = file.blockAt(side, line);
        if (!block || suspects.has(block)) continue;
        file.causes.claim(side, line, isSame || !reworded.has(block) ? "formatting" : "comments");
      }
    }
  }
}

/** The lines of each stretch that is the same, and those without tokens between two such. */
function* provedLines(tokens: Both<Tokens>, stretches: Stretch[], sides: Both<Tree>) {
  let top: Both<number> | undefined = both(() => 0);
  const downTo = (from: Both<number>, to: Both<number>): Both<Lines> =>
    both((side) => [from[side], to[side]]);
  for (const { from, to, isSame } of stretches) {
    const start = both((side) => tokens[side].lines[from[side]] ?? 0);
    const end = both((side) => (tokens[side].lines[to[side] - 1] ?? 0) + 1);
    if (isSame && top) yield downTo(top, start);
    if (isSame) yield downTo(start, end);
    top = isSame ? end : undefined;
  }
  if (top) yield downTo(top, both((side) => sides[side].lineOf(Infinity) + 1));
}

/**
 * A line that git calls unchanged can still differ in its tokens, as when it is put in a comment or
 * in brackets. Nobody would be shown it, so the block above it stays to read, and one that follows
 * it directly.
 */
function blocksThatDisturb(file: ChangedFile, tokens: Both<Tokens>, stretches: Stretch[]) {
  const { blocks, causes } = file;
  const found = new Set<Block | undefined>();
  for (const side of SIDES) {
    const [{ lines }, starts] = [tokens[side], blocks.map((block) => block[side].start)];
    for (const { from, to } of stretches.filter(({ isSame }) => !isSame)) {
      for (let at = from[side]; at < to[side]; at++) {
        const [line = 0, next = Infinity] = [lines[at], lines[at + 1]];
        if (line === next || causes.of(side, line)) continue;
        const below = countBelow(starts, line + 1);
        for (const block of blocks.slice(Math.max(0, below - 1), countBelow(starts, next + 1))) {
          found.add(block);
        }
      }
    }
  }
  return found;
}

function linesOf({ start, lines }: LineRun): Lines {
  return [start, start + lines.length];
}

function textsOn({ texts, lines }: Stream, [start, end]: Lines): string {
  return texts.slice(countBelow(lines, start), countBelow(lines, end)).join("\n");
}

/** What is more than a line away from every block is the same text on both sides. */
function tokensNear(runs: readonly LineRun[], tree: Tree): Tokens {
  const starts = runs.map(({ start }) => start > 0 ? tree.spanOf(start - 1).start : 0);
  const ends = runs.map(({ start, lines }) => tree.spanOf(start + lines.length).end);
  return tokensOf(tree, ({ start, end }) => (starts[countBelow(ends, start)] ?? Infinity) > end);
}

/** Tokens cost as much as the parse, and most files' blocks plainly change their words. */
function mayHaveAny(file: ChangedFile): boolean {
  return file.blocks.some((block) => {
    const { before, after } = both((side) =>
      file.changedCode(side, [block]).replace(/[^a-z\d\n]/gi, "").toLowerCase().split("\n")
    );
    const letters = after.join("");
    return before.join("") === letters || before.length > LONGEST_SEARCHED ||
      before.some((own) => own && letters.includes(own));
  });
}

/**
 * Cuts both streams into stretches. One that is the same is as short as can be.
 *
 * @param anchors In order, lines that git has paired. No search goes past the next.
 */
function* stretchesOf(tokens: Both<Tokens>, anchors: Both<number>[]): Generator<Stretch> {
  const end = both((side) => tokens[side].texts.length);
  const limits = anchors.map((own) => both((side) => countBelow(tokens[side].lines, own[side])));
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
function endOfSame({ before: old, after: now }: Both<Tokens>, before: number, after: number) {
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
