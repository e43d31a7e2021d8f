/** The edits that are made alike in many places, each stated once with its count. */
import { both, heaviestFirst, remember } from "../base/collections.ts";
import { grouped } from "../base/text.ts";
import type { Pairing } from "../change/align.ts";
import { FEWEST_REPEATS, isRenaming } from "../change/causes/repeated.ts";
import type { Edit } from "../change/edits.ts";
import { nameOf } from "../syntax/names.ts";
import { besidesPackages, positionAt } from "./places.ts";
import { phraseStep, ROOM, type Step, stepOf } from "./quotes.ts";
import { defineSort, oncePerChange, type Position } from "./sort.ts";

interface RepeatFact extends Position, Step {
  readonly type: "repeat";
  readonly count: number;
}

export interface Repeat {
  readonly edits: Edit[];
  /** What the edits have in common. */
  readonly part: Pairing;
}

/** An item among more than these that come or go together is part of something larger. */
const LONGEST_RUN = 3;
/** A release has thousands of small repeats, and only the commonest are facts. */
const MOST_STATED = 100;

/** The commonest comes first. */
export const repeatsIn = oncePerChange(async (change): Promise<Repeat[]> => {
  const alike = new Map<string, Repeat>();
  const edited = change.files.filter((file) => file.isOnBothSides);
  for (const edit of edited.flatMap(await besidesPackages(change))) {
    for (const part of edit.isMoved ? [] : partsOf(edit)) {
      const { before, after } = both((side) => part[side]?.code ?? "");
      // Prose counts only with prose, and a value only with those of its key.
      const isValue = part.before && part.after?.isLeaf && !isRenaming(edit, part);
      const key = isValue ? nameOf(edit.pairs.at(-1)?.after ?? edit.node) : "";
      const kind = `${edit.file.kind === "docs" ? "prose" : key}\0${before}\0${after}`;
      if (/\w/.test(before + after)) {
        remember(alike, kind, () => ({ part, edits: [] })).edits.push(edit);
      }
    }
  }
  return heaviestFirst(
    [...alike.values()].filter(({ edits }) => edits.length >= FEWEST_REPEATS),
    ({ edits }) => edits.length,
  );
});

function partsOf(edit: Edit): readonly Pairing[] {
  const { file, side, node, before, after, differences, pairs } = edit;
  if (!before || !after) {
    return (file.blockAt(side, node.line)?.[side].lines.length ?? 0) <= LONGEST_RUN
      ? differences
      : [];
  }
  if (differences.length === 1 || differences.every((one) => isRenaming(edit, one))) {
    return differences;
  }
  const pair = pairs.at(-1);
  return pair ? [{ ...pair, at: both((own) => pair[own].start) }] : [];
}

/** With the words around it, where every place has the same. */
export function stepOfRepeat({ edits, part }: Repeat, room: number): Step {
  const [first] = edits;
  const around = ({ pairs }: Edit) => pairs.at(-1)?.after.code;
  const isShared = first && !isRenaming(first, part) &&
    edits.every((edit) => around(edit) === around(first));
  if (isShared) return stepOf({ ...first, ...first.pairs.at(-1), pairs: [] }, room);
  return stepOf({ ...part, differences: [part], pairs: [] }, room);
}

export const repeats = defineSort<RepeatFact>({
  find: async (change) =>
    (await repeatsIn(change)).slice(0, MOST_STATED).flatMap((repeat) => {
      const first = repeat.edits.find(({ file }) => file.kind === "source") ?? repeat.edits[0];
      const [step, count] = [stepOfRepeat(repeat, 2 * ROOM), repeat.edits.length];
      return first ? { type: "repeat", ...positionAt(first), ...step, count } : [];
    }),
  phrase: (fact) => `${phraseStep(fact)}, ${grouped(fact.count)} times`,
});
