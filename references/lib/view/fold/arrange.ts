import { heaviestFirst } from "../../base/heaviest_first.ts";
import type { Group, Recap } from "../../recap/types.ts";
import { type Entry, weightOf } from "./entry.ts";
import { bulkPasses } from "./fold_bulk.ts";
import { pairNamesakes } from "./pair_namesakes.ts";

/** A group with its rows arranged for showing. */
export interface Arranged extends Group {
  readonly entries: readonly Entry[];
}

/** Runs the passes over each group, and puts its exceptions before its bulk. */
export function arrange({ groups, rows }: Recap): Arranged[] {
  const passes = bulkPasses(rows);
  return groups.map((group) => {
    const entries = passes.reduce((entries, pass) => pass(entries), pairNamesakes(group.rows));
    const ordered = heaviestFirst(entries, (entry) => entry.type === "bulk" ? 0 : weightOf(entry));
    return { ...group, entries: ordered };
  });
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
