/** Edits that differ only in place and indentation are one edit, with a count. */
import { remember } from "../../base/caching.ts";
import { heaviestFirst } from "../../base/lists.ts";
import type { Block } from "../../git/hunks.ts";
import { bareStep, type Step, tidied, trimmedStep } from "./difference.ts";
import { type Edit, textsOf } from "./edit.ts";

export const FEWEST_REPEATS = 5;

/** A line among more than these that come or go together is part of something larger. */
const LONGEST_RUN = 3;

export interface Repeat extends Step {
  readonly edits: readonly Edit[];
}

/** The commonest comes first. */
export function findRepeats(edits: readonly Edit[]): Repeat[] {
  const runs = new Map<Block, number>();
  for (const { block, difference } of edits) {
    if (!difference) runs.set(block, (runs.get(block) ?? 0) + 1);
  }

  const isInsideMore = ({ file, block, side, line }: Edit): boolean =>
    (file.text(side).parent(line) ?? -1) >= block[side].start;

  const alike = new Map<string, Step & { edits: Edit[] }>();
  for (const edit of edits) {
    const isAlone = edit.difference ||
      (runs.get(edit.block) ?? 0) <= LONGEST_RUN && !"AD".includes(edit.file.git.status) &&
        !isInsideMore(edit);
    for (const { from, to } of isAlone && !edit.isRewrapped ? stepsOf(edit) : []) {
      if (from === to && !edit.isHidden) continue;
      const key = [companyOf(edit), from, to].join("\0");
      remember(alike, key, () => ({ from, to, edits: [] })).edits.push(edit);
    }
  }
  const repeats = [...alike.values()].filter(({ edits }) => edits.length >= FEWEST_REPEATS);
  return heaviestFirst(repeats, ({ edits }) => edits.length).map(inContext);
}

/** Prose counts only with prose, and a value only with those of its key. */
function companyOf({ file, shape }: Edit): string | undefined {
  if (file.kind === "docs") return "prose";
  return shape?.sort === "value" ? `${shape.key}=` : shape?.sort;
}

function stepsOf(edit: Edit): Step[] {
  const { renames, shape, difference } = edit;
  if (renames) return renames.map(({ before, after }) => ({ from: before, to: after }));
  if (shape?.sort === "value") return [shape];
  const { before, after } = textsOf(edit);
  if (!difference) return [{ from: tidied(before), to: tidied(after) }];
  // Assertions about different things may all come to expect the same, and a modifier goes on anything.
  const bare = bareStep(difference);
  const next = difference.tokens.after.words.at(-difference.tail);
  const isModifier = !(bare.from && bare.to) && /^\w+ \w+$/.test(`${bare.from}${bare.to} ${next}`);
  return [shape || isModifier || edit.file.kind === "docs" ? bare : trimmedStep(difference)];
}

/** With the words around it, where every place has the same. */
function inContext(repeat: Repeat): Repeat {
  const [first, ...others] = repeat.edits.map(({ difference, renames, shape }) =>
    difference && !renames && shape?.sort !== "value" ? trimmedStep(difference) : undefined
  );
  const isShared = others.every((one) => one?.from === first?.from && one?.to === first?.to);
  return isShared ? { ...repeat, ...first } : repeat;
}
