import { heaviestFirst } from "../../base/lists.ts";
import type { Group, Recap, Row } from "../../recap/types.ts";
import { type Entry, placeOf } from "./entry.ts";
import { BULK_PASSES } from "./fold_bulk.ts";
import { pairNamesakes } from "./pair_namesakes.ts";

/** A group with its rows arranged for showing. */
export interface Arranged extends Group {
  readonly entries: readonly Entry[];
}

/** Runs the passes over each group, and puts what there is to read first. */
export function arrange({ groups }: Recap): Arranged[] {
  return groups.map((group) => ({ ...group, entries: entriesOf(group.rows) }));
}

export function entriesOf(rows: readonly Row[]): Entry[] {
  const entries = BULK_PASSES.reduce((entries, pass) => pass(entries), pairNamesakes(rows));
  return heaviestFirst(entries, placeOf);
}

/** Gives every file its own row again, in the place of its fold. */
export function unfold(groups: readonly Arranged[]): Arranged[] {
  return groups.map((group) => ({
    ...group,
    entries: group.entries.map((entry) =>
      entry.type === "bulk" ? { type: "file", rows: entry.rows } : entry
    ),
  }));
}
