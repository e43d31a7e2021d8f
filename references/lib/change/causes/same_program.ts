/** Claims the lines that change only in layout, or in comments that are prose. */
import { countBelow } from "../../base/lists.ts";
import { type Both, both, SIDES } from "../../base/sides.ts";
import type { Block, Run } from "../../git/hunks.ts";
import type { Stream, Tokens } from "../../syntax/tokens.ts";
import type { OpenFile } from "../changed_file.ts";
import type { ParsedSide } from "../parsed_side.ts";
import { type Stretch, stretchesOf } from "./same_tokens.ts";

/** From one line up to another. */
type Lines = readonly [start: number, end: number];

/** A longer block is not searched for its letters, which takes the square of its length. */
const LONGEST_SEARCHED = 100;

export function claimSameProgram(file: OpenFile): void {
  const { blocks, provable: { before, after } } = file;
  if (!before || !after || !mayHaveAny(blocks, { before, after })) return;

  const tokens = both((side) =>
    tokensNear(blocks.map((block) => block[side]), { before, after }[side])
  );
  const stretches = [
    ...stretchesOf(tokens, blocks.map((block) => both((side) => linesOf(block[side])[1]))),
  ];
  const suspects = blocksThatDisturb(file, tokens, stretches);
  const hasSameProse = (lines: Both<Lines>): boolean =>
    textsOn(tokens.before.prose, lines.before) === textsOn(tokens.after.prose, lines.after);
  const wholes = blocks.map((block) => both((side) => linesOf(block[side])));
  const reworded = new Set(blocks.filter((_, at) => wholes[at] && !hasSameProse(wholes[at])));
  const codeless = wholes.filter((lines) =>
    SIDES.every((side) => !textsOn(tokens[side], lines[side]))
  );

  for (const lines of [...provedLines(tokens, stretches, { before, after }), ...codeless]) {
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
function* provedLines(
  tokens: Both<Tokens>,
  stretches: readonly Stretch[],
  sides: Both<ParsedSide>,
): Generator<Both<Lines>> {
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
function blocksThatDisturb(
  { blocks, causes }: OpenFile,
  tokens: Both<Tokens>,
  stretches: readonly Stretch[],
): Set<Block | undefined> {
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

function linesOf({ start, lines }: Run): Lines {
  return [start, start + lines.length];
}

function textsOn({ texts, lines }: Stream, [start, end]: Lines): string {
  return texts.slice(countBelow(lines, start), countBelow(lines, end)).join("\n");
}

/** What is more than a line away from every block is the same text on both sides. */
function tokensNear(runs: readonly Run[], side: ParsedSide): Tokens {
  const starts = runs.map(({ start }) => start > 0 ? side.spanOf(start - 1).start : 0);
  const ends = runs.map(({ start, lines }) => side.spanOf(start + lines.length).end);
  return side.syntax.tokens(({ start, end }) =>
    (starts[countBelow(ends, start)] ?? Infinity) > end
  );
}

/** Tokens cost as much as the parse, and most files' blocks plainly change their words. */
function mayHaveAny(blocks: readonly Block[], sides: Both<ParsedSide>): boolean {
  return blocks.some((block) => {
    const { before, after } = both((side) =>
      block[side].lines.map((_, at) =>
        sides[side].codeIn(sides[side].spanOf(block[side].start + at))
          .replace(/[\W_]/g, "").toLowerCase()
      )
    );
    const letters = after.join("");
    return before.join("") === letters || before.length > LONGEST_SEARCHED ||
      before.some((own) => own && letters.includes(own));
  });
}
