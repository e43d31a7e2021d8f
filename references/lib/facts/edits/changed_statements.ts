/** The guards, assertions or other statements of a sort that came, went or changed. */
import { remember } from "../../base/caching.ts";
import { heaviestFirst } from "../../base/lists.ts";
import { type Both, both, SIDES } from "../../base/sides.ts";
import type { Change } from "../../change/change.ts";
import { differenceOf, differing, tokensOf } from "../../change/edits/difference.ts";
import { type Edit, placeOf } from "../../change/edits/edit.ts";
import { keyOf, type Statement, type StatementSort } from "../../change/edits/shapes/shape.ts";
import type { Redacted } from "../../secrets/redact.ts";
import { type Entry, type Listed, takeInventory } from "../inventory.ts";
import { oncePerChange } from "../sort.ts";
import { areInOneDefinition, definedAt, singleEdits, surroundings } from "./context.ts";

interface StatementEntry extends Entry, Statement {
  readonly place: Redacted;
  readonly edit: Edit;
}

export type Placed = Listed<StatementEntry>;

/** `at` is the new side, unless there is none. */
export interface ChangedStatement extends Partial<Both<Placed>> {
  readonly at: Placed;
}

/** Removed comes before changed, and changed before added. Of each, the least surrounded is first. */
export async function changedStatements(
  change: Change,
  sort: StatementSort,
): Promise<ChangedStatement[]> {
  const byFile = Map.groupBy(
    (await singleEdits(change)).filter(({ shape }) => shape?.sort === sort),
    ({ file }) => file,
  );
  // One that is still in its place, wherever that went, has only moved.
  const { gone, come } = await takeInventory(change, [...byFile.keys()], (file, side) => {
    const entries = new Map<number, StatementEntry>();
    for (const edit of byFile.get(file) ?? []) {
      const own = edit.shape?.sort === "value" ? undefined : edit.shape?.[side];
      if (!own) continue;
      const spot = { file, side, line: own.start };
      const place = placeOf(spot);
      const home = change.definitions.matchOf(definedAt(change, spot))?.after.name ?? place;
      const name = `${home.split(".").at(-1)}\0${own.key}`;
      remember(
        entries,
        own.start,
        () => ({ ...own, name, line: own.start, scope: "", place, edit }),
      );
    }
    return { entries: [...entries.values()] };
  });

  const left = new Set(come);
  const [byEdit, byBlock] = [
    Map.groupBy(come, ({ edit }) => edit),
    Map.groupBy(come, ({ edit }) => edit.block),
  ];
  const successorOf = (old: Placed, others: readonly Placed[] = []): Placed | undefined =>
    others.find((now) =>
      now.place === old.place && !now.form && !old.form &&
      left.delete(now)
    );
  const direct = gone.map((before) =>
    byEdit.get(before.edit)
      ?.find((after) => areInOneDefinition(change, { before, after }) && left.delete(after))
  );
  const all: ChangedStatement[] = [
    ...gone.map((before, at) => {
      const after = direct[at] ?? successorOf(before, byBlock.get(before.edit.block));
      return { before, after, at: after ?? before };
    }),
    ...left.values().map((after) => ({ after, at: after })),
  ];
  const rank = (one: ChangedStatement): number =>
    SIDES.every((side) => one[side]) ? 1 : one.before ? 2 : 0;
  return heaviestFirst(all, (one) => rank(one) + 1 / (1 + surroundings(one.at.edit)));
}

export function wordsThatDiffer(sides: Both<Placed>): Both<readonly string[]> {
  return differing(differenceOf(both((side) => tokensOf(sides[side].text, "code"))));
}

/** Whether its condition is still in its place in another form, or in a helper that is now called. */
export function livesOn({ file, text, key, edit: { block } }: Placed, change: Change): boolean {
  const condition = key.replace(/^(?:if|unless|guard)(?:!|not)?|return (?:true|false)$/gi, "");
  const now = block.after.lines.map((_, at) => file.text("after").code(block.after.start + at));
  if (condition.length > 3 && keyOf(now.join("")).includes(condition)) return true;
  const called = new Set(now.join(" ").match(/\w+(?=\()/g));
  return called.size > 0 && (addedStatements(change).get(key) ?? [])
    .some((place) => called.has(place.split(".").at(-1) ?? "") && !text.includes(place));
}

const addedStatements = oncePerChange(({ files, editsOf }) => {
  const places = new Map<string, string[]>();
  for (const edit of files.flatMap(editsOf)) {
    const key = edit.shape?.sort === "value" ? undefined : edit.shape?.after?.key;
    if (key) remember(places, key, () => []).push(placeOf(edit));
  }
  return places;
});
